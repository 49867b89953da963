#pragma once

#include "lab/execute/measurement.hpp"

namespace navbench {

// Decides whether a part of a run goes on, after the passes that were asked for, so that its algorithms can be ranked.
// The whole run may go on for three seconds, of which the part has its share.
class Extension {
 public:
  // Its time starts now. It never goes on without TimingOptions::ranked_queries.
  Extension(const TimingOptions& options, const Measurement& measurement);

  // Each takes how long the work is expected to take. Further queries get half of the time.
  bool allows_more_queries(Nanoseconds expected) const { return goes_on(expected, 0.5); }
  bool allows_pass(std::size_t pass, Nanoseconds expected) const { return pass < kMaxPasses && goes_on(expected, 1); }

  // One that has been timed for long enough leaves the time to the others.
  bool takes_part(std::size_t entry) const;

  // What the planner entries that take part have taken for a pass.
  Nanoseconds time_for_a_pass(std::size_t passes_so_far) const;

 private:
  static constexpr std::size_t kMaxPasses = 100;

  bool goes_on(Nanoseconds expected, double share_of_time) const;

  const TimingOptions& options_;
  const Measurement& measurement_;
  double share_of_run_;
  Stopwatch watch_;
};

}  // namespace navbench
