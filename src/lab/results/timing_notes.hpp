#pragma once

#include <optional>
#include <set>
#include <string>

#include "lab/results/columns.hpp"

namespace navbench {

// What disturbed the timings of some rows.
struct TimingNotes {
  std::int64_t retaken = 0;                // samples that were taken again, because the thread lost its core
  std::int64_t disturbed = 0;              // samples that lost it and stand as they are
  std::optional<std::size_t> passes = {};  // the least number of timed passes of any part
  std::size_t max_passes = 0;
  std::set<std::string> warnings;

  void add(const TimingNotes& more);

  // As the keys retaken_samples, disturbed_samples, passes, max_passes and timing_warnings.
  static TimingNotes from(const Json& object);
  Json to_json() const;
};

}  // namespace navbench
