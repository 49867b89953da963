#pragma once

#include <map>
#include <span>

#include "lab/results/row.hpp"

namespace navbench {

// Tells where a run is too short for the order of its algorithms to mean anything.
class RankingCheck {
 public:
  void add(std::span<const Row> rows);
  // `repeat` is the number of timed passes.
  std::optional<std::string> warning(std::size_t repeat) const;

 private:
  std::map<double, std::map<std::string, double>> total_ns_;  // by radius and algorithm
};

}  // namespace navbench
