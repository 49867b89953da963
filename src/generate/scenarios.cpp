#include "generate/scenarios.hpp"

#include <vector>

#include "algorithms/registry.hpp"
#include "base/random.hpp"
#include "search/cell_search.hpp"

namespace navbench {
namespace {

constexpr int kBucketWidth = 4;

struct Pick {
  CellId cell{};
  std::size_t seen = 0;
};

// One goal for each bucket, drawn evenly from the cells at that distance.
template <class Labels>
std::vector<Pick> draw_goals(Flood<Labels>& flood, CellId start, std::size_t max_buckets, Random& random) {
  std::vector<Pick> picks;
  flood.from(start, [&](CellId cell, auto distance) {
    const auto bucket =
        static_cast<std::size_t>(std::min(flood.labels().octile().in_cells(distance) / kBucketWidth, 1e15));
    if (bucket >= max_buckets) return true;
    if (bucket >= picks.size()) picks.resize(bucket + 1);
    if (distance > 0 && random.below(++picks[bucket].seen) == 0) picks[bucket].cell = cell;
    return false;
  });
  return picks;
}

using Buckets = std::vector<std::vector<ScenarioQuery>>;

template <class Labels>
Buckets draw_on_grid(World& world, const ScenarioRecipe& recipe) {
  const GridMap& map = world.grid();
  std::vector<CellId> starts;
  for (const CellId cell : map.ids()) {
    if (map.moves(cell) != 0) starts.push_back(cell);
  }

  Random random(recipe.seed);
  Flood<Labels> flood(world);
  Buckets buckets;
  // Each start serves a bucket with one chance in four, so that few queries share it.
  constexpr std::size_t kStartsPerQuery = 12;
  for (std::size_t round = 0; !starts.empty() && round < kStartsPerQuery * recipe.per_bucket; ++round) {
    const Cell start = map.cell(starts[random.below(starts.size())]);
    const std::vector<Pick> picks = draw_goals(flood, map.id(start), recipe.max_buckets, random);
    buckets.resize(std::max(buckets.size(), picks.size()));
    for (std::size_t bucket = 0; bucket < picks.size(); ++bucket) {
      if (picks[bucket].seen == 0 || buckets[bucket].size() == recipe.per_bucket || !random.chance(0.25)) continue;
      const Cell goal = map.cell(picks[bucket].cell);
      Path path;
      append_path(flood.labels(), start, goal, path);
      buckets[bucket].push_back({0, static_cast<std::int64_t>(bucket), real({start.x, start.y}), real({goal.x, goal.y}),
                                 world.rule().is_default() ? path_length(path) : 0});
    }
  }
  return buckets;
}

// Ends have four decimals, or more on a tiny map. Goals are drawn at any distance alike, so short buckets fill too.
Buckets draw_in_plane(World& world, const ScenarioRecipe& recipe, Point extent) {
  constexpr std::size_t kDrawsPerQuery = 40;
  const Frame& frame = world.frame();
  const double digits = std::max(1e4, frame.scale / 1e3);
  const auto shortened = [&](Point own) {
    return Point{std::round(frame.to_user(own).x * digits) / digits,
                 std::round(frame.to_user(own).y * digits) / digits};
  };
  const auto planner = Spec("polyanya").make_planner(world, 0);
  Random random(recipe.seed);
  Buckets buckets;
  Answer answer;
  const double likely_buckets = std::min(norm(extent) / frame.scale / 4 + 1, static_cast<double>(recipe.max_buckets));
  const double farthest = std::min(norm(extent), 4 * frame.scale * likely_buckets);
  for (auto draws = kDrawsPerQuery * recipe.per_bucket * static_cast<std::size_t>(likely_buckets); draws > 0; --draws) {
    const Point from{extent.x * random.fraction(), extent.y * random.fraction()};
    const Point offset{2 * random.fraction() - 1, 2 * random.fraction() - 1};
    const Point start = shortened(from);
    const Point goal = shortened(from + offset * (farthest * random.fraction()));
    answer.clear();
    if (planner->find_path({frame.to_own(start), frame.to_own(goal)}, SearchClock(), answer) != Status::ok) continue;
    const double length = path_length(answer.path) / frame.scale;
    const auto bucket = static_cast<std::size_t>(length / 4);
    if (bucket >= recipe.max_buckets) continue;
    buckets.resize(std::max(buckets.size(), bucket + 1));
    if (buckets[bucket].size() < recipe.per_bucket)
      buckets[bucket].push_back({0, static_cast<std::int64_t>(bucket), start, goal, length});
  }
  return buckets;
}

}  // namespace

Scenario generate_scenario(World& world, const std::string& map_path, const ScenarioRecipe& recipe) {
  const Point extent = world.extent();
  Scenario scenario;
  scenario.maps.push_back(
      {map_path, std::round(extent.x / world.frame().scale), std::round(extent.y / world.frame().scale)});
  const Buckets buckets = !world.has_cells()                   ? draw_in_plane(world, recipe, extent)
                          : CellLabels::can_hold(world.rule()) ? draw_on_grid<CellLabels>(world, recipe)
                                                               : draw_on_grid<TerrainLabels>(world, recipe);
  for (const auto& bucket : buckets) scenario.queries.insert(scenario.queries.end(), bucket.begin(), bucket.end());
  return scenario;
}

}  // namespace navbench
