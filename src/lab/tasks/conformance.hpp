#pragma once

#include "lab/execute/run.hpp"
#include "lab/results/table.hpp"

namespace navbench {

struct ConformanceConfig {
  RunConfig run;                                          // its algorithms, seed, timeout and isolation count
  std::vector<std::string> checks;                        // by name; none means all
  std::size_t maps = 12;                                  // for each check on small maps
  std::filesystem::path folder = "navbench-conformance";  // where the maps are kept if a check fails
};

struct ConformanceResult {
  Table table;  // a row for each algorithm and check
  bool has_passed = true;
};

// Runs algorithms on awkward maps under each radius, movement rule and kind of map, then on large maps, long paths and
// a long sequence of queries, and judges them as any run does. Tells of the first fault in each check, with the command
// that replays it.
ConformanceResult check_conformance(const ConformanceConfig& config, const Notify& notify,
                                    const std::stop_token& stop = {});

}  // namespace navbench
