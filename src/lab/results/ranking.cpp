#include "lab/results/ranking.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace navbench {

// Noise averages out with the square root of the time measured. The rule of thumb here allows 30% after 10 ms and 10%
// after 100 ms, and never a factor of three.
bool is_too_short_to_rank(double faster_ns, double slower_ns) {
  constexpr double kNoiseScaleNs = 1e6;
  return faster_ns < kLongEnoughToRankNs && slower_ns <= 3 * faster_ns &&
         slower_ns - faster_ns <= std::sqrt(kNoiseScaleNs * slower_ns);
}

bool is_tie(double faster_ns, double slower_ns) {
  return slower_ns < 1.1 * faster_ns || is_too_short_to_rank(faster_ns, slower_ns);
}

void RankingCheck::add(std::span<const Row> rows) {
  for (const Row& row : rows) {
    if (row.time_ns) add(row.algorithm, row.radius, static_cast<double>(*row.time_ns + row.update_ns.value_or(0)));
  }
}

std::optional<std::string> RankingCheck::warning(double passes) const {
  for (const auto& [radius, totals] : total_ns_) {
    std::vector<std::pair<double, std::string>> ranking;
    for (const auto& [algorithm, total] : totals) ranking.emplace_back(total * passes, algorithm);
    std::ranges::sort(ranking);
    for (std::size_t i = 1; i < ranking.size(); ++i) {
      const auto& [faster_ns, faster] = ranking[i - 1];
      const auto& [slower_ns, slower] = ranking[i];
      if (!is_too_short_to_rank(faster_ns, slower_ns)) continue;
      return fmt::format(
          "the run is too short to rank {} and {}, which were timed for {:.1f} and {:.1f} ms; raise --repeat", faster,
          slower, faster_ns / 1e6, slower_ns / 1e6);
    }
  }
  return std::nullopt;
}

}  // namespace navbench
