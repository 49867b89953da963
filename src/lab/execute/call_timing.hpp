#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "core/search/planner.hpp"

namespace navbench {

// The calls of one walk, as they were observed when it was made a few times.
class ObservedCalls {
 public:
  explicit ObservedCalls(CallLog log) : log_(std::move(log)) {}

  std::size_t count() const { return log_.times.size(); }
  Nanoseconds total() const { return std::accumulate(log_.times.begin(), log_.times.end(), Nanoseconds{0}); }

  // Among thousands of calls, an interrupt is sure to hit one, and that would be the longest. It seldom hits the same
  // call of the next walk, so each call keeps the shortest of its times.
  void take_again(const CallLog& log) {
    if (log.times.size() != count()) return;  // It was another walk.
    std::ranges::transform(log_.times, log.times, log_.times.begin(),
                           [](Nanoseconds a, Nanoseconds b) { return std::min(a, b); });
  }

  // Whether there are so many calls that one may have been hit twice, and so short that this would show.
  bool needs_third_walk() const {
    constexpr Nanoseconds kBetweenInterrupts = 1'000'000;
    return total() > kBetweenInterrupts && times().max_call < kBetweenInterrupts / 10;
  }

  // There is at least one call.
  CallTimes times() const {
    const auto until_first_move = std::span(log_.times).first(std::min(log_.calls_without_move + 1, count()));
    return {std::accumulate(until_first_move.begin(), until_first_move.end(), Nanoseconds{0}),
            std::ranges::max(log_.times)};
  }

 private:
  CallLog log_;
};

}  // namespace navbench
