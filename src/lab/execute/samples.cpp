#include "lab/execute/samples.hpp"

#include <algorithm>
#include <numeric>

namespace navbench {

std::optional<Nanoseconds> median(std::vector<std::optional<Nanoseconds>> times) {
  std::erase(times, std::nullopt);
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  return std::midpoint(*times[(times.size() - 1) / 2], *times[times.size() / 2]);
}

bool remembers_answers(std::span<const std::span<const Sample>> queries) {
  // The processor itself learns the branches of a few queries that are repeated.
  const Nanoseconds far_faster = queries.size() < 100 ? 6 : 3;
  // Where less than this share is saved, the later passes are still near the truth.
  constexpr double kMinShareSaved = 0.15;
  // The first queries of all find every cache cold.
  const std::size_t cold = queries.size() > 1 ? (queries.size() + 9) / 10 : 0;
  Nanoseconds total = 0;
  Nanoseconds saved = 0;
  for (const std::span<const Sample> samples : queries.subspan(cold)) {
    if (samples.size() < 2) continue;
    const Nanoseconds first = samples[0].lost_core ? samples[0].cpu.value_or(0) : samples[0].time;
    const Nanoseconds later = median_of(samples.subspan(1), &Sample::time).value_or(first);
    total += first;
    if (first > far_faster * later) saved += first - later;
  }
  return static_cast<double>(saved) > kMinShareSaved * static_cast<double>(total);
}

}  // namespace navbench
