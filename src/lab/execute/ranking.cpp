#include "lab/execute/ranking.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace navbench {

void RankingCheck::add(std::span<const Row> rows) {
  for (const Row& row : rows) {
    if (row.time_ns) total_ns_[row.radius][row.algorithm] += static_cast<double>(*row.time_ns);
  }
}

// Noise averages out with the square root of the time measured. The rule of thumb here allows 30% after 10 ms and 10%
// after 100 ms. After a second, what is left is drift, which more passes would not remove.
std::optional<std::string> RankingCheck::warning(std::size_t repeat) const {
  constexpr double kNoiseScaleNs = 1e6;
  constexpr double kLongEnoughNs = 1e9;
  for (const auto& [radius, totals] : total_ns_) {
    std::vector<std::pair<double, std::string>> ranking;
    for (const auto& [algorithm, total] : totals) ranking.emplace_back(total * static_cast<double>(repeat), algorithm);
    std::ranges::sort(ranking);
    for (std::size_t i = 1; i < ranking.size(); ++i) {
      const auto& [faster_ns, faster] = ranking[i - 1];
      const auto& [slower_ns, slower] = ranking[i];
      if (faster_ns >= kLongEnoughNs || slower_ns - faster_ns > std::sqrt(kNoiseScaleNs * slower_ns)) continue;
      return fmt::format(
          "the run is too short to rank {} and {}, which were timed for {:.1f} and {:.1f} ms; raise --repeat", faster,
          slower, faster_ns / 1e6, slower_ns / 1e6);
    }
  }
  return std::nullopt;
}

}  // namespace navbench
