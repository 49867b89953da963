#include "bench/generate_scenario.hpp"

#include <vector>

#include "core/random.hpp"
#include "grid/cell_search.hpp"

namespace navbench {
namespace {

constexpr Cost kBucketWidth = 4 * kStraightCost;

// Dijkstra's algorithm from one start, which draws one goal per bucket as it goes.
struct GoalDraw {
  struct Pick {
    CellId cell;
    std::size_t seen = 0;
  };

  std::vector<Pick>& picks;
  std::size_t most_buckets;
  Random& random;

  static Cost estimate(Cell /*cell*/, CellId /*id*/) { return 0; }
  static bool allows(CellId /*cell*/) { return true; }
  bool is_goal(CellId cell, Cost g) const {
    const auto bucket = static_cast<std::size_t>(g / kBucketWidth);
    if (bucket >= most_buckets) return true;
    if (bucket >= picks.size()) picks.resize(bucket + 1);
    if (g > 0 && random.below(++picks[bucket].seen) == 0) picks[bucket].cell = cell;
    return false;
  }
};

}  // namespace

Scenario generate_scenario(World& world, const std::string& map_path, const ScenarioRecipe& recipe) {
  const GridMap& map = world.grid();
  std::vector<CellId> starts;
  for (const CellId cell : map.ids()) {
    if (map.moves(cell) != 0) starts.push_back(cell);
  }

  Random random(recipe.seed);
  CellLabels labels(map);
  DijkstraQueues open;
  std::vector<std::vector<ScenarioQuery>> buckets;
  // Each start serves a bucket with one chance in four, so that few queries share it.
  constexpr std::size_t kStartsPerQuery = 12;
  for (std::size_t round = 0; !starts.empty() && round < kStartsPerQuery * recipe.per_bucket; ++round) {
    const Cell start = map.cell(starts[random.below(starts.size())]);
    std::vector<GoalDraw::Pick> picks;
    Effort unused;
    search_cells(map, start, GoalDraw{picks, recipe.most_buckets, random}, labels, open, Stopwatch(), unused);
    buckets.resize(std::max(buckets.size(), picks.size()));
    for (std::size_t bucket = 0; bucket < picks.size(); ++bucket) {
      if (picks[bucket].seen == 0 || buckets[bucket].size() == recipe.per_bucket || !random.chance(0.25)) continue;
      const Cell goal = map.cell(picks[bucket].cell);
      Path path;
      labels.append_path(start, goal, path);
      buckets[bucket].push_back({0, static_cast<std::int64_t>(bucket), start, goal, path_length(path)});
    }
  }

  Scenario scenario;
  scenario.maps.push_back({map_path, map.width(), map.height()});
  for (const auto& bucket : buckets) scenario.queries.insert(scenario.queries.end(), bucket.begin(), bucket.end());
  return scenario;
}

}  // namespace navbench
