#pragma once

#include <string_view>

namespace navbench {

struct BuildInfo {
  std::string_view version;
  std::string_view commit;
  std::string_view compiler;
  std::string_view flags;
  bool is_optimised;             // and free of assertions and sanitizers
  std::string_view source_hash;  // of all under src/, the compiler, and the geometry libraries' versions
};

// Written at build time from cmake/build_info.cpp.in.
extern const BuildInfo kBuild;

}  // namespace navbench
