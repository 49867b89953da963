#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/notice.hpp"
#include "lab/results/largest_differences.hpp"

namespace navbench {

struct ChangeTest {
  double level = 0.01;      // the chance of a false alarm, over the whole table
  double threshold = 0.05;  // the share by which whole runs differ beyond what the calibration shows
};

struct Changes {
  Table table;                     // a row for each algorithm and radius
  std::vector<std::string> wrong;  // an answer each
  double drift = 1;                // the new time of the calibration over the old; no change that this explains counts
  Table queries = {};              // those that differ most
};

// The spec that counts as old, and the one that counts as new.
using AlgorithmPair = std::array<std::string, 2>;

// Pairs the rows of two results, which may be one file: each algorithm with itself, or else the two of the pair. Throws
// InputError where they do not pose the same queries.
Changes compare_results(const std::filesystem::path& old_file, const std::filesystem::path& new_file,
                        const ChangeTest& test, const Notify& notify, const std::optional<AlgorithmPair>& pair = {},
                        LargestDifferences differences = {});

}  // namespace navbench
