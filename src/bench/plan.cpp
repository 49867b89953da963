#include "bench/plan.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "io/locate_files.hpp"
#include "io/map_file.hpp"
#include "io/scenario_file.hpp"
#include "io/sha256.hpp"

namespace navbench {
namespace {

bool needs_scaling(const MapReference& map, int width, int height) {
  return map.width != 0 && (map.width != width || map.height != height);
}

TextFile read_and_hash(const std::filesystem::path& file, std::vector<HashedFile>& inputs) {
  std::string bytes = read_bytes(file);
  inputs.push_back({file.string(), sha256(bytes)});
  return {file, std::move(bytes)};
}

}  // namespace

TileMap PlannedScenario::load_map(std::uint32_t map) const {
  return read_map(TextFile(map_files[map])).scaled(scenario.maps[map].width, scenario.maps[map].height);
}

void PlannedScenario::describe_query(std::size_t position, Row& row) const {
  const ScenarioQuery& query = scenario.queries[position];
  row.set = set;
  row.scenario = scenario.file.filename().string();
  row.map = map_files[query.map].filename().string();
  row.query = static_cast<std::int64_t>(position);
  row.bucket = query.bucket;
  row.start_x = query.start.x;
  row.start_y = query.start.y;
  row.goal_x = query.goal.x;
  row.goal_y = query.goal.y;
  row.scenario_length = query.length;
}

std::size_t Plan::query_count() const {
  std::size_t count = 0;
  for (const PlannedScenario& planned : scenarios) count += planned.selected.size();
  return count;
}

Plan make_plan(const Selection& selection, const Listener& listener) {
  Plan plan;
  const MapFinder finder(selection.map, selection.map_folder);
  std::map<std::filesystem::path, std::pair<int, int>> map_sizes;
  std::vector<std::string> scalings;
  for (const auto& file : find_scenarios(selection.inputs)) {
    PlannedScenario planned{read_scenario(read_and_hash(file, plan.inputs)), set_name(file), {}, {}};
    for (const MapReference& map : planned.scenario.maps) {
      const auto& map_file = planned.map_files.emplace_back(finder.find(file, map));
      if (!map_sizes.contains(map_file)) {
        const TileMap tiles = read_map(read_and_hash(map_file, plan.inputs));
        map_sizes[map_file] = {tiles.width(), tiles.height()};
      }
      const auto [width, height] = map_sizes[map_file];
      if (!needs_scaling(map, width, height)) continue;
      if (map.width == height && map.height == width) {
        throw InputError(file, map.line,
                         fmt::format("the scenario says {}x{}, but {} is {}x{}; width and height seem swapped, so put "
                                     "the width first",
                                     map.width, map.height, map_file.string(), width, height));
      }
      scalings.push_back(
          fmt::format("{} from {}x{} to {}x{}", map_file.filename().string(), width, height, map.width, map.height));
    }
    for (std::size_t position = 0; position < planned.scenario.queries.size(); position += selection.every) {
      const std::int64_t bucket = planned.scenario.queries[position].bucket;
      if (bucket >= selection.least_bucket && bucket <= selection.most_bucket) planned.selected.push_back(position);
    }
    plan.scenarios.push_back(std::move(planned));
  }
  if (!scalings.empty()) {
    listener.notice(fmt::format("scaling {}, the size that its scenario states{}", scalings.front(),
                                scalings.size() > 1 ? fmt::format(", and {} more likewise", scalings.size() - 1) : ""));
  }
  return plan;
}

std::vector<Row> run_scenario(const PlannedScenario& planned, Terrain terrain, const Method& method,
                              const Listener& listener, std::vector<MapIndex>& indexes) {
  std::vector<Row> rows;
  for (std::uint32_t map = 0; map < planned.map_files.size(); ++map) {
    std::vector<Row> queries;
    for (const std::size_t position : planned.selected) {
      if (planned.scenario.queries[position].map == map) planned.describe_query(position, queries.emplace_back());
    }
    if (queries.empty()) continue;
    World world(planned.load_map(map), terrain);
    std::ranges::move(measure(world, queries, method, listener), std::back_inserter(rows));
    for (IndexReport& report : world.reports()) {
      indexes.push_back({queries.front().set, queries.front().scenario, queries.front().map, std::move(report)});
    }
  }
  if (planned.map_files.size() > 1) std::ranges::stable_sort(rows, {}, &Row::query);
  return rows;
}

}  // namespace navbench
