#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "report/table.hpp"

namespace navbench {

struct ChangeTest {
  double level = 0.01;      // the chance of a false alarm, over the whole table
  double threshold = 0.05;  // the share by which whole runs differ for no reason, which no one run can show
};

struct Changes {
  Table table;                     // a row for each algorithm and radius
  std::vector<std::string> wrong;  // an answer each
};

// Pairs the rows of two results. Throws InputError where they do not pose the same queries.
Changes compare_results(const std::filesystem::path& old_file, const std::filesystem::path& new_file,
                        const ChangeTest& test);

}  // namespace navbench
