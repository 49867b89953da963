#pragma once

#include "io/text/text_file.hpp"
#include "lab/config/run_options.hpp"

namespace navbench {

// One key of a suite.
struct SuiteEntry {
  const RunOption* option;          // null for the scenarios
  std::vector<std::string> values;  // with globs and sweeps expanded, and paths resolved
  std::size_t line;
};

std::vector<SuiteEntry> read_suite(TextFile file);

// Replaces a suite among the inputs by its scenarios, and takes from it the options that were not given. Throws
// InputError.
RunConfig expand_suite(RunConfig config, const Notify& notify);

}  // namespace navbench
