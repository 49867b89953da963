#pragma once

#include <map>
#include <span>

#include "lab/results/row.hpp"

namespace navbench {

// The one rule for telling two times apart. Each is all the time for which an algorithm was measured, in nanoseconds.

// After this long, what is left of the noise is drift, which measuring on would not remove.
inline constexpr double kLongEnoughToRankNs = 3e8;

// Whether the lead may be noise that a longer run would remove.
bool is_too_short_to_rank(double faster_ns, double slower_ns);

// Whether it is that, or less than the 10% by which whole runs differ.
bool is_tie(double faster_ns, double slower_ns);

// Tells where a run is too short for the order of its algorithms to mean anything.
class RankingCheck {
 public:
  void add(std::span<const Row> rows);
  void add(const std::string& algorithm, double radius, double time_ns) { total_ns_[radius][algorithm] += time_ns; }

  // Each time that was added stands for so many passes.
  std::optional<std::string> warning(double passes) const;

 private:
  std::map<double, std::map<std::string, double>> total_ns_;  // by radius and algorithm
};

}  // namespace navbench
