#pragma once

#include <cstddef>
#include <vector>

#include "core/geometry/point.hpp"

namespace navbench {

// Replaces the straight step from points[from] to points[from + 1].
struct Arc {
  std::size_t from = 0;
  Point centre;
  double sweep = 0;  // radians, counter-clockwise
};

// From start to goal, both included, in plane coordinates.
struct Path {
  std::vector<Point> points;
  std::vector<Arc> arcs;  // ordered by `from`

  void clear() {
    points.clear();
    arcs.clear();
  }
};

double path_length(const Path& path);

// The two ends and every bend between them. An arc is one bend.
std::size_t count_waypoints(const Path& path);

// The ends and bends, with arcs as chords of at most 5 degrees. Always at least two points.
std::vector<Point> to_polyline(const Path& path);
void to_polyline(const Path& path, std::vector<Point>& line);

}  // namespace navbench
