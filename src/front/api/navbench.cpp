#include "navbench/navbench.hpp"

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/base/option_values.hpp"
#include "engine/pathfinder.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/from_memory.hpp"

namespace navbench {
namespace {

MovementRule rule_of(const Movement& movement) {
  return {.moves = parse_name<MoveSet>(movement.moves, "moves"),
          .diagonal_cost = real_between("diagonal_cost", fmt::to_string(movement.diagonal_cost), 1, 2),
          .costs = movement.costs.empty() ? TerrainCosts() : parse_costs(movement.costs),
          .step_cost = parse_name<StepCost>(movement.step_cost, "step_cost")};
}

Position position_of(Location place) { return {place.x, place.y}; }

Position position_of(Location3 place) {
  if (std::isnan(place.z)) throw InputError("z is not a number; give a place with two coordinates, or with three");
  return {place.x, place.y, place.z};
}

Location in_plan(Position point, const engine::Map& map) {
  const Point plan = point.has_z() ? from_axes(map.content().surface()->up(), point).plan : point.xy();
  return {plan.x, plan.y};
}

Route route_of(const engine::Route& found, const engine::Map& map) {
  static_assert(static_cast<int>(Route::Status::unsupported) == static_cast<int>(Status::unsupported));
  Route route{found.status == Status::partial ? Route::Status::partial : static_cast<Route::Status>(found.status),
              std::vector<Location>(found.points.size()), found.length, found.proven, found.cost};
  route.surface_length = found.surface_length;
  std::ranges::transform(found.points, route.points.begin(), [&](Position point) { return in_plan(point, map); });
  for (const Position point : found.points) {
    if (point.has_z()) route.points_in_space.emplace_back(point.x, point.y, point.z);
  }
  return route;
}

std::vector<std::vector<Point>> rings_of(const std::vector<std::vector<Location>>& polygons) {
  std::vector<std::vector<Point>> rings;
  for (const std::vector<Location>& polygon : polygons) {
    rings.emplace_back();
    for (const Location corner : polygon) rings.back().push_back({corner.x, corner.y});
  }
  return rings;
}

}  // namespace

inline namespace v2 {

struct Map::State : engine::Map {
  State(const MapSource& source, MapContent content) : engine::Map(source, std::move(content)) {
    prepare_for_edits(true);
  }
};

struct Pathfinder::State {
  State(std::shared_ptr<engine::Map> shared, const Spec& spec, const engine::Pathfinder::Options& options)
      : map(std::move(shared)), pathfinder(*map, spec, options) {}

  std::shared_ptr<engine::Map> map;
  engine::Pathfinder pathfinder;
};

Map::Map(std::shared_ptr<State> state) : state_(std::move(state)) {}

Map::Map(const std::filesystem::path& file, const MapOptions& options, const ReadingOptions& reading,
         const Movement& movement) {
  if ((options.width != 0 || options.height != 0) && !is_allowed_size(options.width, options.height)) {
    throw InputError("a map cannot be scaled to that size; give both sides, within the limits");
  }
  if (!(options.cell_size >= 0)) throw InputError("the cell size is negative; use 0 for no raster");
  MapSource source{file, rule_of(movement), options.cell_size, static_cast<double>(options.width),
                   static_cast<double>(options.height)};
  source.rule.terrain = parse_name<Terrain>(options.terrain, "terrain");
  source.reading.blocked = reading.blocked;
  source.reading.only = reading.only;
  source.reading.links = reading.links;
  source.reading.bake = reading.bake;
  if (!reading.up.empty()) source.reading.up = parse_name<Up>(reading.up, "up");
  if (!reading.bounds.empty()) source.reading.bounds = parse_bounds(reading.bounds);
  if (!reading.crs.empty()) source.reading.crs = parse_name<CrsName>(reading.crs, "crs");
  state_ = std::make_shared<State>(source, source.read());
}

Map Map::from_cells(int width, int height, const std::uint8_t* walkable, const Movement& movement) {
  if (walkable == nullptr) throw InputError("the cells are a null pointer");
  std::string letters(is_allowed_size(width, height) ? static_cast<std::size_t>(width) * height : 0, '@');
  for (std::size_t i = 0; i < letters.size(); ++i) letters[i] = walkable[i] != 0 ? '.' : '@';
  const MapSource source{.rule = rule_of(movement)};
  return Map(std::make_shared<State>(source, MapContent{make_tiles(width, height, letters, source.rule)}));
}

Map Map::from_letters(const std::vector<std::string>& rows, const Movement& movement) {
  std::string letters;
  for (const std::string& row : rows) {
    if (row.size() != rows.front().size())
      throw InputError("the rows differ in length; give each as many letters as the first");
    letters += row;
  }
  const MapSource source{.rule = rule_of(movement)};
  const auto width = static_cast<int>(rows.empty() ? 0 : rows.front().size());
  return Map(std::make_shared<State>(
      source, MapContent{make_tiles(width, static_cast<int>(rows.size()), letters, source.rule)}));
}

Map Map::from_costs(int width, int height, const double* costs, const Movement& movement) {
  if (costs == nullptr) throw InputError("the costs are a null pointer");
  MapSource source{.rule = rule_of(movement)};
  if (!source.rule.is_uniform() && !source.rule.costs.are_values())
    throw InputError("each cell has its own cost; leave Movement::costs empty");
  source.rule.costs = TerrainCosts::values();
  return Map(std::make_shared<State>(source, MapContent{make_tiles(width, height, costs, "", source.rule.costs)}));
}

Map Map::from_polygons(const std::vector<std::vector<Location>>& ground,
                       const std::vector<std::vector<Location>>& obstacles) {
  return Map(std::make_shared<State>(MapSource{}, make_polygons(rings_of(ground), rings_of(obstacles))));
}

void Map::edit(int x, int y, int width, int height, char letter) {
  const std::string letters(is_allowed_size(width, height) ? static_cast<std::size_t>(width) * height : 0, letter);
  state_->edit_ground({x, y}, make_tiles(width, height, letters, state_->rule()));
}

void Map::edit(int x, int y, int width, int height, const std::string& ground) {
  state_->edit_ground({x, y}, patch_of_ground(width, height, ground, state_->rule()));
}

void Map::prepare_for_edits(bool prepares) { state_->prepare_for_edits(prepares); }

void Map::edit_costs(int x, int y, int width, int height, const double* costs) {
  if (costs == nullptr) throw InputError("the costs are a null pointer");
  if (!state_->rule().costs.are_values())
    throw InputError("the cells of this map have no costs of their own; make it with the costs 'values'");
  state_->edit_numbers({x, y}, width, height, costs);
}

Pathfinder::Pathfinder(const Map& map, const std::string& spec, double radius, Ends ends) {
  static_assert(static_cast<int>(Ends::as_given) == static_cast<int>(engine::Ends::as_given));
  if (!(radius >= 0 && radius <= 1e6)) throw InputError("the radius takes a number from 0 to 1000000");
  const Spec parsed(spec);
  require_loaded({&parsed, 1});
  state_ = std::make_unique<State>(
      map.state_, parsed, engine::Pathfinder::Options{.radius = radius, .ends = static_cast<engine::Ends>(ends)});
}

Pathfinder::Pathfinder(const Map& map, const std::string& spec, Sight sight, double radius) {
  if (sight.cells < 1 || sight.cells > 1'000'000) throw InputError("the sight takes a number from 1 to 1000000");
  const Spec parsed(spec);
  require_loaded({&parsed, 1});
  state_ =
      std::make_unique<State>(map.state_, parsed, engine::Pathfinder::Options{.radius = radius, .sight = sight.cells});
}

Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

Route Pathfinder::find_path(Location start, Location goal) {
  return route_of(state_->pathfinder.find(position_of(start), position_of(goal)), *state_->map);
}

Route Pathfinder::find_nearest_path(Location start, Location goal) {
  return route_of(state_->pathfinder.find(position_of(start), position_of(goal), true), *state_->map);
}

Location Pathfinder::nearest_reachable(Location start, Location goal) {
  return in_plan(state_->pathfinder.nearest_reachable(position_of(start), position_of(goal)), *state_->map);
}

Route Pathfinder::find_path(Location3 start, Location3 goal) {
  return route_of(state_->pathfinder.find(position_of(start), position_of(goal)), *state_->map);
}

Route Pathfinder::find_nearest_path(Location3 start, Location3 goal) {
  return route_of(state_->pathfinder.find(position_of(start), position_of(goal), true), *state_->map);
}

Location3 Pathfinder::nearest_reachable(Location3 start, Location3 goal) {
  const Position nearest = state_->pathfinder.nearest_reachable(position_of(start), position_of(goal));
  return {nearest.x, nearest.y, nearest.z};
}

}  // namespace v2
}  // namespace navbench
