#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <pybind11/pybind11.h>

#include "lab/results/csv_rows.hpp"

// Rows cross to and from Python a column at a time, so that a million of them make no million Python objects. A column
// is its numbers, with NaN where it is empty; or else its distinct texts, and the position of each row's among them.
namespace navbench {

class RowColumns {
 public:
  // Rounding makes the lengths of a run equal those of its result file.
  explicit RowColumns(bool rounds_as_files = false) : rounds_as_files_(rounds_as_files) {}

  // Needs no interpreter's lock.
  void add(const Row& row);
  // For each column (name, kind, numbers, texts). The kinds are text, switch, real, and number, which may be an
  // integer.
  pybind11::list take();

 private:
  struct Values {
    std::vector<double> numbers;
    std::unordered_map<std::string, std::size_t> positions;
  };

  bool rounds_as_files_;
  std::size_t count_ = 0;
  std::vector<Values> values_ = std::vector<Values>(columns().size());
  std::vector<std::pair<std::string, Values>> counters_;
};

// The other way: `table` has (numbers, texts or None) for each name. Throws InputError.
void for_each_row(const pybind11::dict& table, const std::vector<std::string>& counters, const TakeRow& take);

}  // namespace navbench
