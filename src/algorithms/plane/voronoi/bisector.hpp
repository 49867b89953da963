#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/navmesh/cgal/voronoi_bridge.hpp"

namespace navbench {

// The curve of points that are equally far from two sites: a parabola between a point and a wall, and else a line.
// Points that are passed to it lie on it.
class Bisector {
 public:
  explicit Bisector(const std::array<Site, 2>& sites);

  double length(Point from, Point to) const;

  // The point of least clearance, where that is strictly between the two.
  std::optional<Point> narrowest_between(Point from, Point to) const;

  // How far a point is from the part between two others; exact only near 0.
  double gap_to(Point point, Point from, Point to) const;

  // Appends `to`, after as many points between as keep the chords smooth, and this far from the sites.
  void append_chords(Point from, Point to, double clearance, std::vector<Point>& points) const;

 private:
  // Along the directrix, from the foot of the focus.
  double abscissa(Point point) const { return dot(point - focus_, along_); }
  Point at(double abscissa) const;

  std::array<Site, 2> sites_;
  Point focus_;
  Point along_;
  double height_ = 0;  // of the focus, to the left of the directrix; 0 for a line
};

}  // namespace navbench
