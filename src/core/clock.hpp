#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

#include "core/trace.hpp"

namespace navbench {

using Nanoseconds = std::int64_t;

inline constexpr double kNanosecondsPerSecond = 1e9;

inline Nanoseconds steady_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Set from a signal handler.
inline std::atomic<bool> interrupt_requested{false};

// The runner's clock, lent to a planner for one query.
class Stopwatch {
 public:
  using Source = Nanoseconds (*)();
  static constexpr Nanoseconds kNoLimit = std::numeric_limits<Nanoseconds>::max();

  explicit Stopwatch(Nanoseconds limit = kNoLimit, Source source = steady_now)
      : source_(source), limit_(limit), start_(source()) {}

  Nanoseconds elapsed() const { return source_() - start_; }
  Nanoseconds limit() const { return limit_; }
  bool expired() const {
    return interrupt_requested.load(std::memory_order_relaxed) || (limit_ != kNoLimit && elapsed() > limit_);
  }

  // Search loops look up from their work once in this many steps, unless they are traced.
  static constexpr std::uint64_t kStepsPerLook = 256;
  bool is_due(std::uint64_t step) const { return (step & look_mask_) == 0; }

  // `describe()` returns the Expansion at hand. A trace rides on the look at the clock, so it adds no test to a loop.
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
    look_mask_ = 0;
  }

 private:
  Source source_;
  Nanoseconds limit_;
  Nanoseconds start_;
  std::uint64_t look_mask_ = kStepsPerLook - 1;
  std::vector<Expansion>* trace_ = nullptr;
};

}  // namespace navbench
