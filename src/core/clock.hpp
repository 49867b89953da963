#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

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

  // For search loops: looks only once in 256 steps.
  bool expired_at(std::uint64_t step) const { return step % 256 == 0 && expired(); }

 private:
  Source source_;
  Nanoseconds limit_;
  Nanoseconds start_;
};

}  // namespace navbench
