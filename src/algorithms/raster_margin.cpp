#include "algorithms/raster_margin.hpp"

#include <numeric>

namespace navbench {
namespace {

struct CornerOpening {
  int walkable_cells = 0;
  Point direction;  // away from the blocked cells, and at most 1 along each axis
};

// At a pinch, the path stays in the cell from which it came.
CornerOpening opening_at(const GridMap& raster, Point corner, Point backward) {
  CornerOpening opening;
  Point came_from;
  for (const Point diagonal : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) {
    if (!raster.walkable_cell_at(corner + diagonal * 0.5)) continue;
    ++opening.walkable_cells;
    opening.direction = opening.direction + diagonal;
    if (dot(diagonal, backward) > 0) came_from = diagonal;
  }
  if (opening.walkable_cells == 2)
    opening.direction = opening.direction == Point{} ? came_from : opening.direction * 0.5;
  return opening;
}

}  // namespace

std::vector<Point> keep_off_blocked_cells(const GridMap& raster, const std::vector<Point>& points, double margin) {
  std::vector<Point> moved{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const LatticePoint half_cells = rounded((points[i] - points[i - 1]) * 2);
    const int steps = std::gcd(half_cells.x, half_cells.y);
    for (int step = 1; step <= steps; ++step) {
      const Point at = points[i - 1] + real({half_cells.x / steps, half_cells.y / steps}) * (0.5 * step);
      const CornerOpening opening =
          at == real(rounded(at)) ? opening_at(raster, at, real(-half_cells)) : CornerOpening{};
      // Along a straight wall, it is enough to move the points at which the path meets and leaves it.
      if (step == steps || opening.walkable_cells == 3) moved.push_back(at + opening.direction * margin);
    }
  }
  return moved;
}

}  // namespace navbench
