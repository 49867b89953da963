#include "core/base/scratch_folder.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/error.hpp"

namespace navbench {

ScratchFolder::ScratchFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "navbench-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError(name, fmt::format("cannot make this folder: {}; set TMPDIR", std::strerror(errno)));
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace navbench
