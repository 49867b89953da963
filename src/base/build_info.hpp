#pragma once

#include <string_view>

namespace navbench {

struct BuildInfo {
  std::string_view version;
  std::string_view commit;
  std::string_view compiler;
  std::string_view flags;
  bool is_optimised;  // and free of assertions and sanitizers
};

// Written at build time from cmake/build_info.cpp.in.
extern const BuildInfo kBuild;

}  // namespace navbench
