#pragma once

#include <string>
#include <vector>

#include "io/text_file.hpp"

namespace navbench {

// One key of a suite, as the option of `run` that it stands for.
struct SuiteOption {
  std::string name;
  std::vector<std::string> values;  // with globs and sweeps expanded, and paths resolved
  std::size_t line;
};

std::vector<SuiteOption> read_suite(TextFile file);

}  // namespace navbench
