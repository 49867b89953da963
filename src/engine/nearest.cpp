#include "engine/nearest.hpp"

#include "core/base/min_heap.hpp"

namespace navbench {
namespace {

// Looks twice as far each time. Of two cells that are equally near, the first in reading order wins.
Point nearest_cell(const GridMap& map, const Query& query, const std::function<bool(Point)>& is_reachable) {
  const Point within{query.start.x - std::floor(query.start.x), query.start.y - std::floor(query.start.y)};
  const auto clamped = [](double value, int max) { return static_cast<int>(std::clamp<double>(value, 0, max)); };
  const Point goal = query.goal;
  // The axes of hexagons meet at 60 degrees.
  const bool has_hexagons = map.rule().is_on_hexagons();
  const auto to_goal = [&](Point place) {
    const Point away = place - goal;
    return std::sqrt(dot(away, away) + (has_hexagons ? away.x * away.y : 0));
  };
  double searched = 0;
  while (searched < to_goal(query.start)) {
    const double reach = std::max(2 * searched, 2.0);
    const double across = has_hexagons ? 1.2 * reach : reach;
    std::vector<std::pair<double, CellId>> ring;
    CellBox{{clamped(goal.x - across - 1, map.width()), clamped(goal.y - across - 1, map.height())},
            {clamped(goal.x + across + 2, map.width()), clamped(goal.y + across + 2, map.height())}}
        .for_each([&](Cell cell) {
          const double away = to_goal(real({cell.x, cell.y}) + within);
          if (away > searched && away <= reach && map.walkable(cell)) ring.emplace_back(away, map.id(cell));
        });
    std::ranges::sort(ring);
    for (const auto& [away, id] : ring) {
      const Point place = real({map.cell(id).x, map.cell(id).y}) + within;
      if (is_reachable(place)) return place;
    }
    searched = reach;
  }
  return query.start;
}

// The centre of the disc is bounded by a line beside each wall and a circle round its first end. The nearest point is
// the goal's foot on one of those, or lies where two of them cross.
class OffsetCurves {
 public:
  OffsetCurves(double offset, std::function<void(Point)> take) : offset_(offset), take_(std::move(take)) {}

  void add_feet(const Wall& wall, Point goal) const {
    const Line line = beside(wall);
    take_(line.point +
          line.direction * std::clamp(dot(goal - line.point, line.direction), 0.0, distance(wall.from, wall.to)));
    if (goal != wall.from) take_(wall.from + (goal - wall.from) * (offset_ / distance(goal, wall.from)));
  }

  void add_crossings(const Wall& wall, const Wall& other) const {
    const Line first = beside(wall);
    const Line second = beside(other);
    if (const double sine = cross(first.direction, second.direction); sine != 0)
      take_(first.point + first.direction * (cross(second.point - first.point, second.direction) / sine));
    cross_circle(first, other.from);
    if (wall.from == other.from) return;
    const Point across = left_normal(other.from - wall.from) * (1 / distance(wall.from, other.from));
    cross_circle({(wall.from + other.from) * 0.5, across}, wall.from);
  }

 private:
  struct Line {
    Point point;
    Point direction;  // of length 1
  };

  Line beside(const Wall& wall) const {
    const Point direction = (wall.to - wall.from) * (1 / distance(wall.from, wall.to));
    return {wall.from + left_normal(direction) * offset_, direction};
  }

  void cross_circle(const Line& line, Point centre) const {
    const Point foot = line.point + line.direction * dot(centre - line.point, line.direction);
    const double half_chord_squared = offset_ * offset_ - dot(foot - centre, foot - centre);
    if (half_chord_squared < 0) return;
    for (const double side : {-1, 1}) take_(foot + line.direction * (side * std::sqrt(half_chord_squared)));
  }

  double offset_;
  std::function<void(Point)> take_;
};

// The walls of a grid do not say on which side the ground is, so each counts both ways.
Walls two_sided_walls(const GridMap& map) {
  Walls walls = trace_walls(map);
  for (std::size_t i = walls.segments.size(); i-- > 0;)
    walls.segments.push_back({walls.segments[i][1], walls.segments[i][0]});
  return walls;
}

Point3 nearest_in_plane(const WallMap& walls, const Query& query,
                        const std::function<bool(const Point3&)>& is_reachable) {
  const World& world = walls.world();
  // A point keeps two lattice units from the walls, so that rounding leaves it inside.
  const double steps = world.has_cells() ? world.frame().steps_per_cell : 1;
  const double offset = std::max(query.radius, 2 / steps);
  const Point3 goal{query.goal, world.layers() == Layers::flat ? NAN : query.goal_height};
  const double farthest = distance(query.start_in_space(), goal);
  // By distance, and then by x and y, so that the order in which they are found does not matter.
  MinHeap<std::array<double, 3>, Point3> candidates;
  const auto offer = [&](Point point) {
    if (!(point.x >= 0 && point.y >= 0 && point.x <= walls.extent().x && point.y <= walls.extent().y)) return;
    const Point place{std::round(point.x * steps) / steps, std::round(point.y * steps) / steps};
    const auto offer_at = [&](double height) {
      if (const double away = distance({point, height}, goal); away < farthest)
        candidates.push({away, place.x, place.y}, {place, height});
    };
    if (!world.is_surface()) return offer_at(NAN);
    for (const Surface::Place& floor : world.surface().floors_at(rounded(point))) offer_at(floor.height);
  };
  const OffsetCurves curves(offset, offer);
  if (world.is_surface()) offer(query.goal);

  const Walls traced = world.has_cells() ? two_sided_walls(world.grid()) : Walls();
  const Walls& outline = world.has_cells() ? traced : walls.outline();
  std::vector<std::pair<double, std::size_t>> by_distance;
  by_distance.reserve(outline.segments.size());
  for (std::size_t i = 0; i < outline.segments.size(); ++i)
    by_distance.emplace_back(distance_to_segment(query.goal, real(outline.from(i)), real(outline.to(i))), i);
  std::ranges::sort(by_distance);
  for (auto next = by_distance.begin(); next != by_distance.end() || !candidates.empty();) {
    if (next != by_distance.end() && (candidates.empty() || next->first - offset <= candidates.top().key[0])) {
      const Wall wall{real(outline.from(next->second)), real(outline.to(next->second))};
      curves.add_feet(wall, query.goal);
      for (const Wall& other : walls.near(wall.from, wall.to, 2 * offset)) {
        curves.add_crossings(wall, other);
        if (world.has_cells()) curves.add_crossings(wall, {other.to, other.from});
      }
      ++next;
    } else if (const Point3 place = candidates.pop().value; is_reachable(place)) {
      return place;
    }
  }
  return query.start_in_space();
}

}  // namespace

Point3 nearest_reachable(const WallMap& walls, const Query& query,
                         const std::function<bool(const Point3&)>& is_reachable) {
  if (!walls.world().has_cells() || walls.world().frame().takes_exact_ends())
    return nearest_in_plane(walls, query, is_reachable);
  return {nearest_cell(walls.world().grid(), query, [&](Point place) { return is_reachable({place, NAN}); }), NAN};
}

}  // namespace navbench
