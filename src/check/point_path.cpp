// A path that runs along a thin wall is on one side of it, though its coordinates do not say which. So the check
// follows two shadows, a hair to the left and to the right of the path. Wherever the path touches walls, they divide
// the directions round that point into sectors, and a shadow lives on only if it leaves in a sector that a living one
// arrived in.

#include <algorithm>
#include <array>
#include <numbers>

#include "check/nearby_walls.hpp"
#include "check/path_rules.hpp"

namespace navbench {
namespace {

// Far below the least distance between a cell corner and a line through two half-cell points that misses it.
constexpr double kTouching = 1e-7;
constexpr double kHair = 1e-9;  // radians

// Directions away from a point, as angles, in which the path may have come or may go.
using Bearings = std::vector<double>;

// An endpoint belongs to the cell towards which this points.
constexpr double kIntoOwnCell = std::numbers::pi / 4;

double bearing(Point direction) { return std::atan2(direction.y, direction.x); }

double wrapped(double angle) { return angle - 2 * std::numbers::pi * std::floor(angle / (2 * std::numbers::pi)); }

class Sectors {
 public:
  Sectors(const GridMap& map, Point at) {
    for (const Wall& wall : walls_near(map, at, at, kTouching)) {
      if (distance_to_segment(at, wall.from, wall.to) > kTouching) continue;
      if (distance(at, wall.to) > kTouching) walls_.push_back(wrapped(bearing(wall.to - wall.from)));
      if (distance(at, wall.from) > kTouching) walls_.push_back(wrapped(bearing(wall.from - wall.to)));
    }
  }

  bool connect(const Bearings& arrivals, double departure) const {
    return std::ranges::any_of(arrivals, [&](double arrival) { return sector_of(arrival) == sector_of(departure); });
  }

 private:
  std::ptrdiff_t sector_of(double angle) const {
    if (walls_.empty()) return 0;
    return std::ranges::count_if(walls_, [&](double wall) { return wall < wrapped(angle); }) % std::ssize(walls_);
  }

  std::vector<double> walls_;
};

// Moves the shadows through `at` and on in the given heading. False where none survives.
bool pass_through(const GridMap& map, Point at, double heading, Bearings& arrivals) {
  const Sectors sectors(map, at);
  Bearings onward;
  for (const double side : {kHair, -kHair}) {
    if (sectors.connect(arrivals, heading + side)) onward.push_back(heading + std::numbers::pi - side);
  }
  arrivals = onward;
  return !arrivals.empty();
}

bool on_opposite_sides(Point from, Point to, Point a, Point b) {
  const double length = distance(from, to);
  const double side_a = cross(to - from, a - from) / length;
  const double side_b = cross(to - from, b - from) / length;
  return std::min(side_a, side_b) < -kTouching && std::max(side_a, side_b) > kTouching;
}

// Another program's coordinates may be a rounding error off the cell border that they mean.
Point snapped(Point point) {
  const auto snap = [](double value) {
    return std::abs(value - std::round(value)) <= kTouching ? std::round(value) : value;
  };
  return {snap(point.x), snap(point.y)};
}

Fault follow_segment(const GridMap& map, Point from, Point to, Bearings& arrivals) {
  std::vector<Point> touches{from};
  for (const Wall& wall : walls_near(map, from, to, kTouching)) {
    if (on_opposite_sides(from, to, wall.from, wall.to) && on_opposite_sides(wall.from, wall.to, from, to)) {
      return "the path crosses the wall at " + describe((wall.from + wall.to) * 0.5);
    }
    for (const Point end : {wall.from, wall.to}) {
      if (end != to && distance_to_segment(end, from, to) <= kTouching) touches.push_back(end);
    }
  }
  std::ranges::sort(touches, {}, [&](Point touch) { return dot(touch - from, to - from); });
  touches.erase(std::unique(touches.begin(), touches.end()), touches.end());
  for (const Point touch : touches) {
    if (!pass_through(map, touch, bearing(to - from), arrivals)) {
      return "the path passes through the walls at " + describe(touch);
    }
  }
  return std::nullopt;
}

}  // namespace

Fault check_point_path(const GridMap& map, const Path& path) {
  if (!path.arcs.empty()) return "the path of a point has an arc";
  Bearings arrivals{kIntoOwnCell};
  Point at = snapped(path.points.front());
  for (const Point point : path.points) {
    const Point next = snapped(point);
    if (next == at) continue;
    if (Fault fault = follow_segment(map, at, next, arrivals)) return fault;
    at = next;
  }
  if (!Sectors(map, at).connect(arrivals, kIntoOwnCell)) return "the path ends on the wrong side of a wall";
  return std::nullopt;
}

}  // namespace navbench
