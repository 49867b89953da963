#include "core/world/build_progress.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/error.hpp"

namespace navbench {

void BuildProgress::advance(std::size_t steps) {
  if (monitor_.stop.stop_requested()) throw Interrupted();
  steps_ = std::min(steps_ + steps, total_steps_);
  const Nanoseconds elapsed = watch_.elapsed();
  if (monitor_.check_budget && elapsed >= next_check_) {
    next_check_ = elapsed + kBetweenChecks;
    monitor_.check_budget();
  }
  if (elapsed < next_notice_) return;
  next_notice_ = elapsed + kBetweenNotices;
  monitor_.notify(fmt::format("still {}: {} of {} after {:.0f} s", stage_, steps_, total_steps_,
                              static_cast<double>(elapsed) / kNanosecondsPerSecond));
}

}  // namespace navbench
