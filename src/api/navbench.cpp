#include "navbench/navbench.hpp"

#include <mutex>

#include "algorithms/registry.hpp"
#include "base/names.hpp"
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
};

Map::Map(const std::filesystem::path& file, const MapOptions& options) {
  if ((options.width != 0 || options.height != 0) && !is_allowed_size(options.width, options.height)) {
    throw InputError("a map cannot be scaled to that size; give both sides, within the limits");
  }
  if (!(options.cell_size >= 0)) throw InputError("the cell size is negative; use 0 for no raster");
  const MapSource source{file,
                         {parse_name<Terrain>(options.terrain, "terrain")},
                         options.cell_size,
                         static_cast<double>(options.width),
                         static_cast<double>(options.height)};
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

Route Pathfinder::find_path(Location start, Location goal) {
  auto& [map, judge, planner, radius, answer] = *state_;
  const Query query =
      judge.query_of({.start_x = start.x, .start_y = start.y, .goal_x = goal.x, .goal_y = goal.y, .radius = radius});
  answer.clear();
  planner->begin_pass({&query, 1}, kNoTimeLimit);
  static_assert(static_cast<int>(Route::Status::unsupported) == static_cast<int>(Status::unsupported));
  Route route{static_cast<Route::Status>(planner->find_path(query, SearchClock(), answer))};
  if (route.status != Route::Status::ok) return route;
  for (const Point own : to_polyline(answer.path))
    route.points.push_back({judge.frame().to_user(own).x, judge.frame().to_user(own).y});
  route.length = path_length(answer.path) / judge.frame().scale;
  route.proven = answer.proven;
  return route;
}

}  // namespace v1
}  // namespace navbench
