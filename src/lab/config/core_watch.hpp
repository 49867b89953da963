#pragma once

#include <algorithm>
#include <ctime>

#include "core/base/clock.hpp"
#include "core/base/cpu_time.hpp"

namespace navbench {

// Tells how long the thread was off its core, as the wall time that its CPU time does not account for.
class CoreWatch {
 public:
  CoreWatch(Stopwatch::Source clock, Stopwatch::Source cpu_clock) : clock_(clock), cpu_clock_(cpu_clock) { restart(); }

  void restart() { off_core_ = clock_() - cpu_clock_(); }

  // Call it after each sample. 0 where the sample is sound; else it is the time lost since the last reading, and at
  // most the whole sample. Reading CPU time is a system call, so it is saved where a sample is too short to hold a
  // loss.
  Nanoseconds lost_during(Nanoseconds sample) {
    constexpr Nanoseconds kMinLoss = 20'000;
    constexpr Nanoseconds kMinShareInverse = 50;
    if (sample < kMinLoss) return 0;
    const Nanoseconds before = off_core_;
    restart();
    const Nanoseconds lost = std::min(off_core_ - before, sample);
    return lost >= kMinLoss && lost >= sample / kMinShareInverse ? lost : 0;
  }

 private:
  Stopwatch::Source clock_;
  Stopwatch::Source cpu_clock_;
  Nanoseconds off_core_ = 0;
};

}  // namespace navbench
