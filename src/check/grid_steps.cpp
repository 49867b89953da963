#include <cstdlib>

#include "check/path_rules.hpp"

namespace navbench {
namespace {

Cell cell_of(Point point) { return {static_cast<int>(point.x), static_cast<int>(point.y)}; }

// Diagonals are judged from the four inner edges, not from the diagonal bits that the planners use.
bool is_legal_step(const GridMap& map, Cell from, int dx, int dy) {
  const Direction across = dx > 0 ? kEast : kWest;
  const Direction down = dy > 0 ? kSouth : kNorth;
  if (dy == 0) return map.can_step(from, across);
  if (dx == 0) return map.can_step(from, down);
  return map.can_step(from, across) && map.can_step(from, down) && map.can_step({from.x + dx, from.y}, down) &&
         map.can_step({from.x, from.y + dy}, across);
}

}  // namespace

Fault check_grid_steps(const WallMap& walls, const Path& path) {
  if (!path.arcs.empty()) return "a grid path has an arc";
  Cell at = cell_of(path.points.front());
  for (const Point point : path.points) {
    const Cell next = cell_of(point);
    if (next.centre() != point) return walls.describe(point) + " is not a cell centre";
    const int steps = std::max(std::abs(next.x - at.x), std::abs(next.y - at.y));
    if (steps == 0) continue;
    const int dx = (next.x - at.x) / steps;
    const int dy = (next.y - at.y) / steps;
    if (next != Cell{at.x + dx * steps, at.y + dy * steps}) {
      return "the run to " + walls.describe(point) + " is neither straight nor diagonal";
    }
    for (; at != next; at = {at.x + dx, at.y + dy}) {
      if (!is_legal_step(walls.world().grid(), at, dx, dy))
        return "the step from " + walls.describe(at.centre()) + " is not legal";
    }
  }
  return std::nullopt;
}

}  // namespace navbench
