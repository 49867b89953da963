#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "core/base/clock.hpp"
#include "core/search/expansion.hpp"

namespace navbench {

// The time of each call of one walk.
struct CallLog {
  std::vector<Nanoseconds> times;
  std::size_t calls_without_move = 0;  // before the first step
  Nanoseconds begun = 0;               // the call under way
};

// The run's clock, lent to a planner for one query. It says when to give up, and collects the trace and the calls.
class SearchClock {
 public:
  // A search that is not traced reads the clock once in this many steps.
  static constexpr std::uint64_t kStepsPerCheck = 256;

  // Says, on any thread, for how long the search has been kept from its core.
  using Delay = std::function<Nanoseconds()>;

  // The stop token and the delay, if there are any, outlive the clock.
  explicit SearchClock(Nanoseconds limit = kNoTimeLimit, const std::stop_token* stop = nullptr,
                       Stopwatch::Source source = steady_now, const Delay* delay = nullptr)
      : limit_(limit), stop_(stop), delay_(delay), watch_(source) {}

  Nanoseconds elapsed() const { return watch_.elapsed(); }
  Nanoseconds limit() const { return limit_; }
  bool expired() const { return (stop_ != nullptr && stop_->stop_requested()) || is_past_limit(); }
  // Time in which other programs had the core does not count towards the limit.
  bool is_past_limit() const {
    return limit_ != kNoTimeLimit && elapsed() > limit_ && (delay_ == nullptr || elapsed() - (*delay_)() > limit_);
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

  // A planner that hands over its path in pieces marks each call. That reads the clock only where calls are logged.
  void begin_call() const {
    if (calls_ != nullptr) calls_->begun = elapsed();
  }
  void end_call(bool gives_step) const {
    if (calls_ == nullptr) return;
    const Nanoseconds time = elapsed() - calls_->begun;
    if (!gives_step && calls_->calls_without_move == calls_->times.size()) ++calls_->calls_without_move;
    calls_->times.push_back(time);
  }
  // For a planner within a call, whose own pieces do not count.
  SearchClock without_calls() const {
    SearchClock inner = *this;
    inner.calls_ = nullptr;
    return inner;
  }
  // The first call begins now.
  void log_calls_into(CallLog& calls) {
    calls_ = &calls;
    begin_call();
  }

 private:
  Nanoseconds limit_;
  const std::stop_token* stop_;
  const Delay* delay_;
  std::uint64_t step_mask_ = kStepsPerCheck - 1;
  std::vector<Expansion>* trace_ = nullptr;
  CallLog* calls_ = nullptr;
  Stopwatch watch_;  // last, so that it starts when all else is ready
};

}  // namespace navbench
