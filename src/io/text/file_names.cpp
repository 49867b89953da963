#include "io/text/file_names.hpp"

#include "core/base/text.hpp"

namespace navbench {

std::string plain_name(const std::filesystem::path& file) {
  return (lower_case(file.extension().string()) == ".gz" ? file.stem() : file.filename()).string();
}

std::string extension_of(const std::filesystem::path& file) {
  return lower_case(std::filesystem::path(plain_name(file)).extension().string());
}

}  // namespace navbench
