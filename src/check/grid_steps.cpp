#include <cstdlib>

#include "check/grid_rule.hpp"
#include "check/path_rules.hpp"

namespace navbench {
namespace {

Cell cell_of(Point point) { return {static_cast<int>(point.x), static_cast<int>(point.y)}; }

}  // namespace

Fault check_grid_steps(const WallMap& walls, const Path& path, double radius) {
  const GridRule rule(walls.world().grid(), radius);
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
      if (!rule.is_legal(at, {at.x + dx, at.y + dy}))
        return "the step from " + walls.describe(at.centre()) + " is not legal";
    }
  }
  return std::nullopt;
}

}  // namespace navbench
