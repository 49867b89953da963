#include "bench/plan.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "io/locate_files.hpp"
#include "io/scenario_file.hpp"
#include "io/sha256.hpp"

namespace navbench {
namespace {

// Reads each map once.
class MapSurvey {
 public:
  MapSurvey(const Selection& selection, Plan& plan)
      : selection_(selection), plan_(plan), finder_(selection.map, selection.map_folder) {}

  void add_maps(PlannedScenario& planned) {
    for (const MapReference& stated : planned.scenario.maps) {
      MapSource source{finder_.find(planned.scenario.file, stated), selection_.terrain, selection_.cell_size};
      if (!sizes_.contains(source.file)) sizes_[source.file] = read(source);
      const std::optional<Point> size = sizes_[source.file];
      if (size && (stated.width != 0 || stated.height != 0) && *size != Point{stated.width, stated.height}) {
        check_scaling(planned.scenario.file, stated, source.file, *size);
        source.width = stated.width;
        source.height = stated.height;
      }
      planned.maps.push_back(source);
      planned.models.push_back(size ? Model::grid : Model::plane);
    }
  }

  std::vector<std::string> scalings;

 private:
  // A polygon map has no size.
  std::optional<Point> read(const MapSource& source) {
    plan_.inputs.push_back(hash_file(source.file));
    if (const auto tiles = source.load_tiles()) return real({tiles->width(), tiles->height()});
    source.load();
    return std::nullopt;
  }

  void check_scaling(const std::filesystem::path& scenario, const MapReference& stated,
                     const std::filesystem::path& map, Point size) {
    const bool is_small_and_whole = std::ranges::all_of(std::array{stated.width, stated.height}, [](double side) {
      return side == std::floor(side) && std::abs(side) <= kMostCellsPerSide;
    });
    if (!is_small_and_whole || !is_allowed_size(static_cast<int>(stated.width), static_cast<int>(stated.height))) {
      throw InputError(scenario, stated.line,
                       fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", stated.width,
                                   stated.height, kMostCellsPerSide, kMostCells));
    }
    if (size == Point{stated.height, stated.width}) {
      throw InputError(
          scenario, stated.line,
          fmt::format("the scenario says {}x{}, but {} is {}x{}; width and height seem swapped, so put the width first",
                      stated.width, stated.height, map.string(), size.x, size.y));
    }
    scalings.push_back(
        fmt::format("{} from {}x{} to {}x{}", map.filename().string(), size.x, size.y, stated.width, stated.height));
  }

  const Selection& selection_;
  Plan& plan_;
  MapFinder finder_;
  std::map<std::filesystem::path, std::optional<Point>> sizes_;
};

}  // namespace

HashedFile hash_file(const std::filesystem::path& file) { return {file.string(), sha256(read_bytes(file))}; }

void require_cells(Point start, Point goal) {
  for (const Point end : {start, goal}) {
    if (end.x == std::floor(end.x) && end.y == std::floor(end.y)) continue;
    throw InputError(fmt::format("({}, {}) is no cell; on a grid map, give whole numbers", end.x, end.y));
  }
}

void PlannedScenario::describe_query(std::size_t position, Row& row) const {
  const ScenarioQuery& query = scenario.queries[position];
  row.set = set;
  row.scenario = scenario.file.filename().string();
  row.map = maps[query.map].file.filename().string();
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
  MapSurvey survey(selection, plan);
  for (const auto& file : find_scenarios(selection.inputs)) {
    PlannedScenario planned{read_scenario(TextFile(file)), set_name(file)};
    plan.inputs.push_back(hash_file(file));
    survey.add_maps(planned);
    for (const ScenarioQuery& query : planned.scenario.queries) {
      try {
        if (planned.models[query.map] == Model::grid) require_cells(query.start, query.goal);
      } catch (const InputError& error) {
        throw InputError(file, query.line, error.what());
      }
    }
    for (std::size_t position = 0; position < planned.scenario.queries.size(); position += selection.every) {
      const std::int64_t bucket = planned.scenario.queries[position].bucket;
      if (bucket >= selection.least_bucket && bucket <= selection.most_bucket) planned.selected.push_back(position);
    }
    plan.scenarios.push_back(std::move(planned));
  }
  if (const auto& scalings = survey.scalings; !scalings.empty()) {
    listener.notice(fmt::format("scaling {}, the size that its scenario states{}", scalings.front(),
                                scalings.size() > 1 ? fmt::format(", and {} more likewise", scalings.size() - 1) : ""));
  }
  return plan;
}

std::vector<Row> run_scenario(const PlannedScenario& planned, const Method& method, const Listener& listener,
                              std::vector<MapIndex>& indexes) {
  std::vector<Row> rows;
  for (std::uint32_t map = 0; map < planned.maps.size(); ++map) {
    std::vector<Row> queries;
    for (const std::size_t position : planned.selected) {
      if (planned.scenario.queries[position].map == map) planned.describe_query(position, queries.emplace_back());
    }
    if (queries.empty()) continue;
    World world = planned.maps[map].load();
    std::ranges::move(measure(world, queries, method, listener), std::back_inserter(rows));
    for (IndexReport& report : world.reports()) {
      indexes.push_back({queries.front().set, queries.front().scenario, queries.front().map, std::move(report)});
    }
  }
  if (planned.maps.size() > 1) std::ranges::stable_sort(rows, {}, &Row::query);
  return rows;
}

}  // namespace navbench
