#include "check/nearby_walls.hpp"

#include <algorithm>

namespace navbench {
namespace {

int floor_within(double value, int most) {
  return static_cast<int>(std::clamp(std::floor(value), 0.0, static_cast<double>(most)));
}

bool is_wall(const GridMap& map, Cell cell, Direction side) {
  return !map.can_step(cell, side) && (map.walkable(cell) || map.walkable(cell.stepped(side)));
}

}  // namespace

std::vector<Wall> walls_near(const GridMap& map, Point from, Point to, double reach) {
  std::vector<Wall> walls;
  const Point along = to - from;
  const int last_row = floor_within(std::max(from.y, to.y) + reach, map.height());
  for (int y = floor_within(std::min(from.y, to.y) - reach, map.height()); y <= last_row; ++y) {
    // The part of the segment that is within reach of this row.
    const double enters = along.y == 0 ? 0 : std::clamp((y - reach - from.y) / along.y, 0.0, 1.0);
    const double leaves = along.y == 0 ? 1 : std::clamp((y + 1 + reach - from.y) / along.y, 0.0, 1.0);
    const double least_x = from.x + std::min(along.x * enters, along.x * leaves);
    const double most_x = from.x + std::max(along.x * enters, along.x * leaves);
    const int last_column = floor_within(most_x + reach, map.width());
    for (int x = floor_within(least_x - reach, map.width()); x <= last_column; ++x) {
      if (map.can_step({x, y}, kNorth) && map.can_step({x, y}, kWest)) continue;
      const Point corner{static_cast<double>(x), static_cast<double>(y)};
      if (is_wall(map, {x, y}, kNorth)) walls.push_back({corner, corner + Point{1, 0}});
      if (is_wall(map, {x, y}, kWest)) walls.push_back({corner, corner + Point{0, 1}});
    }
  }
  return walls;
}

}  // namespace navbench
