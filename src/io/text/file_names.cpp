#include "io/text/file_names.hpp"

#include "core/base/text.hpp"

namespace navbench {

std::string backup_suffix(const std::filesystem::path& file) {
  const std::string last = file.extension().string();
  return last.size() > 3 && last[1] == '~' && last.find_first_not_of("0123456789", 2) == last.size() - 1 &&
                 last.back() == '~'
             ? last
             : "";
}

std::string plain_name(const std::filesystem::path& file) {
  if (!backup_suffix(file).empty()) return plain_name(file.stem());
  return (lower_case(file.extension().string()) == ".gz" ? file.stem() : file.filename()).string();
}

std::string extension_of(const std::filesystem::path& file) {
  return lower_case(std::filesystem::path(plain_name(file)).extension().string());
}

}  // namespace navbench
