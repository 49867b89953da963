#include "engine/placement.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/rules/grid_rule.hpp"

namespace navbench {
namespace {

// How far, in lattice units, an exact end on a wall may be moved to get inside.
constexpr int kMaxSettling = 3;

Point nearest_integers(Point point) { return {std::round(point.x), std::round(point.y)}; }

double steps_between(Point from, Point to) { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)); }

// A straight run zigzags through the numbers of staggered cells. A run that leaves every map is a wrong path's.
std::vector<Point> step_by_step(const std::vector<Point>& bends) {
  std::vector<Point> cells;
  for (const Point bend : bends) {
    const Point from = cells.empty() ? bend : cells.back();
    const double steps = steps_between(from, bend);
    for (int step = 1; step < steps && steps < kMaxCellsPerSide; ++step)
      cells.push_back(from + Point{(bend.x - from.x) / steps, (bend.y - from.y) / steps} * step);
    cells.push_back(bend);
  }
  return cells;
}

}  // namespace

void require_no_height(Position written) {
  if (written.has_z()) throw InputError("this map has no heights; give each place as x and y alone");
}

Placement::Placement(World& world, Model model, Endpoints endpoints)
    : world_(world), space_(world.for_model(model)), walls_(space_), model_(model), endpoints_(endpoints) {
  if (space_.is_surface()) walker_.emplace(space_);
}

Query Placement::query(Position start, Position goal, double radius) const {
  const Point3 from = place(start);
  const Point3 to = place(goal);
  return {from.plan,   to.plan,   radius * frame().scale,
          from.height, to.height, start.has_z() || space_.layers() != Layers::flat};
}

Position Placement::written(const Point3& own, const Query& query) const {
  return walker_ && query.writes_heights ? space_.surface().to_written(own) : Position(frame().to_written(own.plan));
}

Point Placement::in_plan(Position written) const {
  if (world_.is_surface()) return from_axes(world_.surface().up(), written).plan;
  require_no_height(written);
  return written.xy();
}

Point3 Placement::place(Position written) const {
  if (!walker_) return {place_in_plane(in_plan(written)), NAN};
  if (const auto found = space_.surface().place(written)) return found->in_space();
  const Point3 off_the_mesh = space_.surface().from_written(written);
  return {nearest_integers(off_the_mesh.plan), off_the_mesh.height};
}

Point Placement::place_in_plane(Point written) const {
  const Point own = frame().from_written(written);
  if (space_.has_cells() && !frame().takes_exact_ends()) {
    // On a raster, a point on a cell border must not fall short of it by rounding.
    const Point corner{std::floor(own.x + 1e-7), std::floor(own.y + 1e-7)};
    return model_ == Model::plane && endpoints_ == Endpoints::corner ? corner : corner + Point{0.5, 0.5};
  }
  const double steps = space_.has_cells() ? frame().steps_per_cell : 1;
  const Point nearest = nearest_integers(own * steps);
  const auto beside = [&](int x, int y) { return Point{(nearest.x + x) / steps, (nearest.y + y) / steps}; };
  for (int reach = 0; reach <= kMaxSettling; ++reach) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        if (std::max(std::abs(x), std::abs(y)) == reach && walls_.is_walkable(beside(x, y))) return beside(x, y);
      }
    }
  }
  return beside(0, 0);
}

Path Placement::adopt(const std::vector<Position>& written, const Query& query) const {
  const double max_settling = walker_ ? std::max<double>(kMaxSettling, space_.surface().slack()) : kMaxSettling;
  Path path;
  for (const Position point : written) {
    Point own = frame().from_written(in_plan(point));
    if (space_.has_cells()) {
      if (const Point half_cell = nearest_integers(own * 2) * 0.5; distance(own, half_cell) < 1e-6) own = half_cell;
    } else {
      own = nearest_integers(own);
      for (const Point end : {query.start, query.goal}) own = distance(own, end) <= 2 * max_settling ? end : own;
    }
    path.points.push_back(own);
  }
  return path;
}

void Placement::write(const Path& path, std::vector<Position>& line) const {
  to_polyline(path, polyline_);
  if (model_ == Model::grid && frame().is_staggered()) polyline_ = step_by_step(polyline_);
  line.clear();
  for (const Point point : polyline_) line.emplace_back(frame().to_written(point));
}

double Placement::length(const Path& path) const {
  if (!space_.rule().is_on_hexagons()) return path_length(path) / frame().scale;
  double steps = 0;
  for (std::size_t i = 1; i < path.points.size(); ++i) steps += steps_between(path.points[i - 1], path.points[i]);
  return steps;
}

Placement::Measures Placement::measure(const Query& query, const Path& path, std::vector<Position>* line) const {
  const double scale = frame().scale;
  const Walk* const walk = walker_ ? &walker_->walk(query, path) : nullptr;
  const bool lies_on_surface = walk != nullptr && !walk->fault;
  if (lies_on_surface) walker_->follow_ground();
  if (line != nullptr && lies_on_surface && query.writes_heights) {
    line->clear();
    for (const Point3& point : walk->line) line->push_back(written(point, query));
  } else if (line != nullptr) {
    write(path, *line);
  }
  if (lies_on_surface) return {walk->length / scale, walk->cost / scale, walk->surface_length / scale};
  const double in_plane = length(path);
  return {in_plane, model_ == Model::grid ? cost(query, path) : in_plane};
}

double Placement::cost(const Query& query, const Path& path) const {
  if (space_.layers() == Layers::links) return walker_->walk(query, path).cost / frame().scale;
  if (model_ == Model::plane || space_.rule().cost_is_length()) return length(path);
  return GridRule(space_.grid(), 0).path_cost(path) / frame().scale;
}

}  // namespace navbench
