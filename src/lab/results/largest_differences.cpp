#include "lab/results/largest_differences.hpp"

#include <cmath>

namespace navbench {

void LargestDifferences::add(const Row& row, std::optional<std::int64_t> time_ns, std::optional<std::int64_t> expanded,
                             std::optional<double> cost) {
  using Pair = std::array<std::optional<double>, 2>;
  const auto microseconds = [](std::optional<double> time) { return time ? std::optional(*time / 1e3) : std::nullopt; };
  const std::array pairs{Pair{microseconds(time_ns), microseconds(row.time_ns)}, Pair{expanded, row.expanded},
                         Pair{cost, row.cost_or_length()}};
  const auto [before, after] = pairs.at(static_cast<std::size_t>(measure));
  if (!before || !after || *before == *after) return;
  std::vector<Table::Value> cells{row.algorithm, row.radius, row.scenario, static_cast<double>(row.query)};
  for (const Pair& pair : pairs) cells.insert(cells.end(), {Table::cell(pair[0]), Table::cell(pair[1])});
  kept_.emplace(std::abs(*after - *before), std::move(cells));
  if (kept_.size() > count) kept_.erase(std::prev(kept_.end()));
}

Table LargestDifferences::table() const {
  Table table{{{"algorithm", "algorithm"},
               {"radius", "radius", -1},
               {"scenario", "scenario"},
               {"query", "query"},
               {"old_us", "old us", 2},
               {"new_us", "new us", 2},
               {"old_expanded", "old expanded"},
               {"new_expanded", "new expanded"},
               {"old_cost", "old cost", 3},
               {"new_cost", "new cost", 3}}};
  for (const auto& [difference, cells] : kept_) table.rows.push_back(cells);
  return table;
}

}  // namespace navbench
