#include "engine/placement.hpp"

#include <cmath>

#include "core/rules/grid_rule.hpp"

namespace navbench {
namespace {

// How far, in lattice units, an end on a polygon map's wall may be moved to get inside.
constexpr int kMaxSettling = 3;

Point nearest_integers(Point point) { return {std::round(point.x), std::round(point.y)}; }

}  // namespace

Point Placement::place(Point written) const {
  const Point own = frame().from_written(written);
  if (space_.has_cells()) {
    // On a raster, a point on a cell border must not fall short of it by rounding.
    const Point corner{std::floor(own.x + 1e-7), std::floor(own.y + 1e-7)};
    return model_ == Model::plane && endpoints_ == Endpoints::corner ? corner : corner + Point{0.5, 0.5};
  }
  const Point nearest = nearest_integers(own);
  for (int reach = 0; reach <= kMaxSettling; ++reach) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        if (std::max(std::abs(x), std::abs(y)) == reach && walls_.is_walkable(nearest + real({x, y})))
          return nearest + real({x, y});
      }
    }
  }
  return nearest;
}

Path Placement::adopt(const std::vector<Point>& written, const Query& query) const {
  Path path;
  for (const Point point : written) {
    Point own = frame().from_written(point);
    if (space_.has_cells()) {
      if (const Point half_cell = nearest_integers(own * 2) * 0.5; distance(own, half_cell) < 1e-6) own = half_cell;
    } else {
      own = nearest_integers(own);
      for (const Point end : {query.start, query.goal}) own = distance(own, end) <= 2 * kMaxSettling ? end : own;
    }
    path.points.push_back(own);
  }
  return path;
}

void Placement::write(const Path& path, std::vector<Point>& line) const {
  to_polyline(path, line);
  for (Point& point : line) point = frame().to_written(point);
}

double Placement::cost(const Path& path) const {
  if (model_ == Model::plane || space_.rule().cost_is_length()) return length(path);
  return GridRule(space_.grid(), 0).path_cost(path) / frame().scale;
}

}  // namespace navbench
