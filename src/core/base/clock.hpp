#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

namespace navbench {

using Nanoseconds = std::int64_t;
inline constexpr double kNanosecondsPerSecond = 1e9;
inline constexpr Nanoseconds kNoTimeLimit = std::numeric_limits<Nanoseconds>::max();

inline Nanoseconds steady_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Stopwatch {
 public:
  using Source = Nanoseconds (*)();

  explicit Stopwatch(Source source = steady_now) : source_(source), start_(source()) {}

  Nanoseconds elapsed() const { return source_() - start_; }

 private:
  Source source_;
  Nanoseconds start_;
};

}  // namespace navbench
