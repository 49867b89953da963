#pragma once

#include <memory>

#include "algorithms/raster_margin.hpp"
#include "core/search/planner.hpp"
#include "core/world/frame.hpp"

namespace navbench {

// Lets a plane algorithm that needs cells answer queries on a polygon map. All of a raster's cell is walkable, so each
// end is joined to its cell's centre. Where the raster has no path the polygons still may, so such rows are
// unsupported.
class OnRaster final : public Planner {
 public:
  OnRaster(std::unique_ptr<Planner> planner, Frame polygons, Frame raster, const GridMap& cells)
      : planner_(std::move(planner)), polygons_(std::move(polygons)), raster_(std::move(raster)), cells_(cells) {}

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    const Status status = planner_->find_path({centre_at(query.start), centre_at(query.goal)}, clock, answer);
    if (status == Status::limit) return status;
    if (status != Status::ok) {
      answer.note = "the raster has no path for some queries; a smaller --cell-size may have";
      return Status::unsupported;
    }
    std::vector<Point>& points = answer.path.points;
    points = keep_off_blocked_cells(cells_, points, kMargin * raster_.scale / polygons_.scale);
    for (Point& point : points) point = to_polygons(point);
    points.insert(points.begin(), query.start);
    points.push_back(query.goal);
    answer.proven = false;
    return status;
  }

  void sketch(Sketch& sketch) override {
    planner_->sketch(sketch);
    for (Sketch::Figure& figure : sketch.expanded) {
      for (Point& point : figure) point = to_polygons(point);
    }
  }

 private:
  // In steps of the polygons' lattice. A wall may reach one step into a walkable cell, and rounding moves the path too.
  static constexpr double kMargin = 3;

  Point centre_at(Point point) const {
    const Point in_cells = raster_.to_own(polygons_.to_user(point));
    return {std::floor(in_cells.x) + 0.5, std::floor(in_cells.y) + 0.5};
  }
  Point to_polygons(Point in_cells) const { return real(rounded(polygons_.to_own(raster_.to_user(in_cells)))); }

  std::unique_ptr<Planner> planner_;
  Frame polygons_;
  Frame raster_;
  const GridMap& cells_;
};

}  // namespace navbench
