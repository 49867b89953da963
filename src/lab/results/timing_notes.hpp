#pragma once

#include <set>
#include <string>

#include "lab/results/columns.hpp"

namespace navbench {

// What disturbed the timings of some rows.
struct TimingNotes {
  std::int64_t retaken = 0;    // samples that were taken again, because the thread lost its core
  std::int64_t corrected = 0;  // samples that lost it every time, or cannot be taken again; the loss is subtracted
  std::set<std::string> warnings;

  void add(const TimingNotes& more);

  // As the keys retaken_samples, corrected_samples and timing_warnings, which an older object may lack.
  static TimingNotes from(const Json& object);
  Json to_json() const;
};

}  // namespace navbench
