#pragma once

#include <cstddef>

#include "core/base/clock.hpp"

namespace navbench {

// The computing that a scene takes.
struct CrowdCosts {
  std::size_t searches = 0;
  std::size_t floods = 0;
  Nanoseconds planning_ns = 0;
  Nanoseconds slot_assignment_ns = 0;
  Nanoseconds steering_ns = 0;
};

template <class Work>
void add_time(Nanoseconds& total, Work work) {
  const Stopwatch watch;
  work();
  total += watch.elapsed();
}

}  // namespace navbench
