#include "navbench/navbench.hpp"

#include <mutex>

#include "algorithms/registry.hpp"
#include "base/names.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/map_source.hpp"
#include "runner/judge.hpp"

namespace navbench {
inline namespace v1 {

struct Map::State {
  explicit State(const MapSource& source) : world(source.load()) {}

  World world;
  std::mutex building;
};

struct Pathfinder::State {
  Map map;
  Judge judge;
  std::unique_ptr<Planner> planner;
  double radius;
  Answer answer;

  Query query_of(Location start, Location goal) const {
    return judge.query_of(
        {.start_x = start.x, .start_y = start.y, .goal_x = goal.x, .goal_y = goal.y, .radius = radius});
  }

  Route search(const Query& query) {
    answer.clear();
    planner->begin_pass({&query, 1}, kNoTimeLimit);
    static_assert(static_cast<int>(Route::Status::unsupported) == static_cast<int>(Status::unsupported));
    Route route{static_cast<Route::Status>(planner->find_path(query, SearchClock(), answer))};
    if (route.status != Route::Status::ok) return route;
    for (const Point own : to_polyline(answer.path)) {
      const Point point = judge.frame().to_written(own);
      route.points.push_back({point.x, point.y});
    }
    route.length = path_length(answer.path) / judge.frame().scale;
    route.proven = answer.proven;
    return route;
  }
};

Map::Map(const std::filesystem::path& file, const MapOptions& options) : Map(file, options, {}) {}

Map::Map(const std::filesystem::path& file, const MapOptions& options, const ReadingOptions& reading) {
  if ((options.width != 0 || options.height != 0) && !is_allowed_size(options.width, options.height)) {
    throw InputError("a map cannot be scaled to that size; give both sides, within the limits");
  }
  if (!(options.cell_size >= 0)) throw InputError("the cell size is negative; use 0 for no raster");
  MapSource source{file,
                   {parse_name<Terrain>(options.terrain, "terrain")},
                   options.cell_size,
                   static_cast<double>(options.width),
                   static_cast<double>(options.height)};
  source.reading.blocked = reading.blocked;
  if (!reading.bounds.empty()) source.reading.bounds = parse_bounds(reading.bounds);
  if (!reading.crs.empty()) source.reading.crs = parse_name<CrsName>(reading.crs, "crs");
  if (!reading.costs.empty()) source.rule.costs = parse_costs(reading.costs);
  state_ = std::make_shared<State>(source);
}

Pathfinder::Pathfinder(const Map& map, const std::string& spec, double radius) {
  if (!(radius >= 0 && radius <= 1e6)) throw InputError("the radius takes a number from 0 to 1000000");
  const Spec parsed(spec);
  const std::lock_guard lock(map.state_->building);
  World& world = map.state_->world;
  state_ = std::make_unique<State>(
      State{map, Judge(world, parsed.model(), Endpoints::center), parsed.make_planner(world, radius), radius, {}});
}

Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

Route Pathfinder::find_path(Location start, Location goal) { return state_->search(state_->query_of(start, goal)); }

Route Pathfinder::find_nearest_path(Location start, Location goal) {
  Query query = state_->query_of(start, goal);
  Route route = state_->search(query);
  if (route.status != Route::Status::no_path && route.status != Route::Status::invalid_endpoint) return route;
  {
    const std::lock_guard lock(state_->map.state_->building);  // The first call builds an index.
    query.goal = state_->judge.nearest_goal(query);
  }
  route = state_->search(query);
  if (route.status == Route::Status::ok) route.status = Route::Status::partial;
  return route;
}

}  // namespace v1
}  // namespace navbench
