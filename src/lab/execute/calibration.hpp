#pragma once

#include <algorithm>
#include <array>

#include "core/base/clock.hpp"
#include "core/base/random.hpp"

namespace navbench {

// The time of a fixed piece of work, which shows how fast the machine is just now. Stored results are compared by it,
// so the work must never change.
inline Nanoseconds time_calibration() {
  Random random(1);
  std::array<Nanoseconds, 5> times{};
  std::vector<std::uint32_t> counts(1 << 17);
  for (Nanoseconds& time : times) {
    const Stopwatch watch;
    std::size_t at = 0;

    // Like a search, it stays in the first cache for a part of its time.
    for (const std::size_t size : {counts.size() / 32, counts.size()}) {
      for (int step = 0; step < 5000; ++step) {
        const std::size_t drawn = random.below(size);
        for (std::size_t turn = drawn % 4; turn > 0; --turn) at = (at + drawn + ++counts[at]) % size;
      }
    }
    [[maybe_unused]] const volatile std::size_t kept_from_the_optimiser = at;
    time = watch.elapsed();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace navbench
