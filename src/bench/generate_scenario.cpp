#include "bench/generate_scenario.hpp"

#include <vector>

#include "core/random.hpp"
#include "grid/cell_search.hpp"

namespace navbench {
namespace {

constexpr Cost kBucketWidth = 4 * kStraightCost;

struct Pick {
  CellId cell{};
  std::size_t seen = 0;
};

// One goal for each bucket, drawn evenly from the cells at that distance.
std::vector<Pick> draw_goals(Flood& flood, CellId start, std::size_t most_buckets, Random& random) {
  std::vector<Pick> picks;
  flood.from(start, [&](CellId cell, Cost distance) {
    const auto bucket = static_cast<std::size_t>(distance / kBucketWidth);
    if (bucket >= most_buckets) return true;
    if (bucket >= picks.size()) picks.resize(bucket + 1);
    if (distance > 0 && random.below(++picks[bucket].seen) == 0) picks[bucket].cell = cell;
    return false;
  });
  return picks;
}

}  // namespace

Scenario generate_scenario(World& world, const std::string& map_path, const ScenarioRecipe& recipe) {
  const GridMap& map = world.grid();
  std::vector<CellId> starts;
  for (const CellId cell : map.ids()) {
    if (map.moves(cell) != 0) starts.push_back(cell);
  }

  Random random(recipe.seed);
  Flood flood(map);
  std::vector<std::vector<ScenarioQuery>> buckets;
  // Each start serves a bucket with one chance in four, so that few queries share it.
  constexpr std::size_t kStartsPerQuery = 12;
  for (std::size_t round = 0; !starts.empty() && round < kStartsPerQuery * recipe.per_bucket; ++round) {
    const Cell start = map.cell(starts[random.below(starts.size())]);
    const std::vector<Pick> picks = draw_goals(flood, map.id(start), recipe.most_buckets, random);
    buckets.resize(std::max(buckets.size(), picks.size()));
    for (std::size_t bucket = 0; bucket < picks.size(); ++bucket) {
      if (picks[bucket].seen == 0 || buckets[bucket].size() == recipe.per_bucket || !random.chance(0.25)) continue;
      const Cell goal = map.cell(picks[bucket].cell);
      Path path;
      flood.labels().append_path(start, goal, path);
      buckets[bucket].push_back({0, static_cast<std::int64_t>(bucket), start, goal, path_length(path)});
    }
  }

  Scenario scenario;
  scenario.maps.push_back({map_path, map.width(), map.height()});
  for (const auto& bucket : buckets) scenario.queries.insert(scenario.queries.end(), bucket.begin(), bucket.end());
  return scenario;
}

}  // namespace navbench
