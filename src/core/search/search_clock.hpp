#pragma once

#include <stop_token>
#include <vector>

#include "core/base/clock.hpp"
#include "core/search/expansion.hpp"

namespace navbench {

// The runner's clock, lent to a planner for one query. It says when to give up, and collects the trace.
class SearchClock {
 public:
  // A search that is not traced reads the clock once in this many steps.
  static constexpr std::uint64_t kStepsPerCheck = 256;

  // The stop token, if there is one, outlives the clock.
  explicit SearchClock(Nanoseconds limit = kNoTimeLimit, const std::stop_token* stop = nullptr,
                       Stopwatch::Source source = steady_now)
      : limit_(limit), stop_(stop), watch_(source) {}

  Nanoseconds elapsed() const { return watch_.elapsed(); }
  Nanoseconds limit() const { return limit_; }
  bool expired() const {
    return (stop_ != nullptr && stop_->stop_requested()) || (limit_ != kNoTimeLimit && elapsed() > limit_);
  }

  bool is_due(std::uint64_t step) const { return (step & step_mask_) == 0; }

  // `describe()` returns the Expansion at hand. Tracing shares the test for reading the clock, so it adds none to a
  // loop.
  template <class Describe>
  bool expired_at(std::uint64_t step, Describe describe) const {
    if (!is_due(step)) [[likely]] {
      return false;
    }
    note(describe);
    return expired();
  }

  template <class Describe>
  void note(Describe describe) const {
    if (trace_ != nullptr) trace_->push_back(describe());
  }

  void trace_into(std::vector<Expansion>& trace) {
    trace_ = &trace;
    step_mask_ = 0;
  }

 private:
  Nanoseconds limit_;
  const std::stop_token* stop_;
  std::uint64_t step_mask_ = kStepsPerCheck - 1;
  std::vector<Expansion>* trace_ = nullptr;
  Stopwatch watch_;  // last, so that it starts when all else is ready
};

}  // namespace navbench
