#include "front/cli/recommendation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navbench {

void Recommendation::add(std::span<const Row> rows) {
  for (const Row& row : rows) {
    if (row.radius > radius_) tallies_.clear();
    radius_ = std::max(radius_, row.radius);
    if (row.radius < radius_ || row.status == Status::no_path || row.status == Status::invalid_endpoint) continue;
    Tally& tally = tallies_[row.model][row.algorithm];
    tally.time_ns += static_cast<double>(row.time_ns.value_or(0));
    ++tally.paths;
    tally.is_exact = tally.is_exact && has_path(row.status) && row.proven == true;
  }
}

std::string Recommendation::text() const {
  std::vector<std::string> choices;
  for (const auto& [model, by_algorithm] : tallies_) {
    std::map<double, std::string> by_time;
    for (const auto& [algorithm, tally] : by_algorithm) {
      if (tally.is_exact) by_time.emplace(tally.time_ns / static_cast<double>(tally.paths), algorithm);
    }
    if (by_time.empty()) continue;
    choices.push_back(fmt::format("{} for {} paths ({:.1f} us)", by_time.begin()->second,
                                  model == Model::grid ? "grid" : "any-angle", by_time.begin()->first / 1000));
  }
  if (choices.empty()) return "";
  return fmt::format("Recommended, as the fastest that proved every path shortest{}: {}.\n",
                     radius_ > 0 ? fmt::format(" at radius {}", radius_) : "", fmt::join(choices, ", and "));
}

}  // namespace navbench
