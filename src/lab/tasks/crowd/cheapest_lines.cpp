#include "lab/tasks/crowd/cheapest_lines.hpp"

#include "lab/tasks/crowd/pull_straight.hpp"
#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// The nearest at whose centre the disc fits.
std::optional<Cell> CheapestLines::cell_in_sight(Point point, double radius) const {
  const GridMap& grid = narrowed(radius).grid();
  const Point own = map_.terrain().to_cells(point);
  const Cell holding{static_cast<int>(own.x), static_cast<int>(own.y)};
  std::optional<Cell> nearest;
  CellBox{holding.stepped(kNorthWest), holding.stepped(kSouthEast, 2)}.for_each([&](Cell cell) {
    if (!grid.walkable(cell) || (nearest && distance(own, nearest->centre()) <= distance(own, cell.centre()))) return;
    if (map_.walls().is_clear(point, map_.terrain().from_cells(cell.centre()), 0.995 * radius)) nearest = cell;
  });
  return nearest;
}

std::vector<Point> CheapestLines::search(Point from, Point to, double radius) {
  const std::optional<Cell> start = cell_in_sight(from, radius);
  const std::optional<Cell> goal = cell_in_sight(to, radius);
  if (!start || !goal) return {};
  const World& world = map_.terrain().cells();
  const Spec spec = best_spec(Purpose::optimum, Model::grid, world.rule(), in_cells(radius));
  const engine::Pathfinder::Options options{in_cells(radius) / world.frame().scale};
  Planner& planner = pathfinders_.try_emplace(radius, cells_, spec, options).first->second.planner();
  ++costs_.searches;
  Answer answer;
  if (planner.find_path({start->centre(), goal->centre(), in_cells(radius)}, SearchClock(), answer) != Status::ok)
    return {};
  return pulled_straight(from, answer.path, to, radius);
}

std::vector<Point> CheapestLines::read_field(Point from, Point to, double radius) {
  const std::optional<Cell> start = cell_in_sight(from, radius);
  const std::optional<Cell> goal = cell_in_sight(to, radius);
  if (!start || !goal) return {};
  World& world = narrowed(radius);
  const auto [field, is_new] = fields_.try_emplace({world.grid().id(*goal), radius}, world);
  Flood<TerrainLabels>& flood = field->second;
  if (is_new) flood.from(world.grid().id(*goal), [](CellId, double) { return false; });
  costs_.floods += is_new ? 1 : 0;
  if (!flood.labels().has_reached(world.grid().id(*start))) return {};
  Path path;
  append_way_back(flood.labels(), *goal, *start, path);
  return pulled_straight(from, path, to, radius);
}

std::vector<Point> CheapestLines::pulled_straight(Point from, const Path& path, Point to, double radius) const {
  const TerrainField& terrain = map_.terrain();
  std::vector<Point> points{from};
  std::vector<double> costs{0};  // up to each
  const auto add = [&](Point point) {
    costs.push_back(costs.back() + terrain.cost_between(points.back(), point));
    points.push_back(point);
  };
  Point centre = path.points.front();
  add(terrain.from_cells(centre));
  for (const Point bend : path.points) {
    while (centre != bend) {
      centre = centre + Point{std::clamp(bend.x - centre.x, -1.0, 1.0), std::clamp(bend.y - centre.y, -1.0, 1.0)};
      add(terrain.from_cells(centre));
    }
  }
  add(to);

  return pull_straight(points, [&](std::size_t first, std::size_t last) {
    return terrain.cost_between(points[first], points[last]) <= (costs[last] - costs[first]) * (1 + 1e-9) &&
           map_.walls().is_clear(points[first], points[last], kPreferredClearance * radius);
  });
}

}  // namespace navbench
