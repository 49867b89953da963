#pragma once

#include <stop_token>
#include <string>

#include "core/base/clock.hpp"
#include "core/base/notice.hpp"

namespace navbench {

// How a long build reaches whoever waits for it.
struct BuildMonitor {
  std::stop_token stop;
  Notify notify = ignore_notice;
  // Called a few times a second, on the thread that builds. It may throw Unsupported to give the build up.
  std::function<void()> check_budget = {};
};

// One stage of a build. It says how far it is once it has taken a few seconds, and gives up when asked to.
class BuildProgress {
 public:
  // The stage completes "still ...", as in "labelling corners".
  BuildProgress(const BuildMonitor& monitor, std::string stage, std::size_t total_steps,
                Stopwatch::Source clock = steady_now)
      : monitor_(monitor), stage_(std::move(stage)), total_steps_(total_steps), watch_(clock) {}

  // Throws Interrupted and Unsupported. It reads the clock, so a step should take a microsecond or more.
  void advance(std::size_t steps = 1);

 private:
  static constexpr Nanoseconds kBetweenChecks = 50'000'000;
  static constexpr Nanoseconds kFirstNotice = 3'000'000'000;
  static constexpr Nanoseconds kBetweenNotices = 10'000'000'000;

  const BuildMonitor& monitor_;
  std::string stage_;
  std::size_t total_steps_;
  std::size_t steps_ = 0;
  Stopwatch watch_;
  Nanoseconds next_notice_ = kFirstNotice;
  Nanoseconds next_check_ = 0;
};

}  // namespace navbench
