#include "core/base/this_program.hpp"

#include <array>
#include <climits>
#include <cstdint>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace navbench {

std::filesystem::path this_program() {
#if defined(__APPLE__)
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  return "/proc/self/exe";
#endif
}

}  // namespace navbench
