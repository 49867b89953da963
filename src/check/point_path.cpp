// A path that runs along a thin wall is on one side of it, though its coordinates do not say which. So the check
// follows two shadows, a hair to the left and to the right of the path. Wherever the path touches walls, they divide
// the directions round that point into sectors, and a shadow lives on only if it leaves in a sector that a living one
// arrived in.

#include <algorithm>
#include <array>
#include <numbers>

#include "check/path_rules.hpp"

namespace navbench {
namespace {

constexpr double kHair = 1e-11;  // radians

// Directions away from a point, as angles, in which the path may have come or may go.
using Bearings = std::vector<double>;

// An end belongs to the sector that its nudge leads into.
constexpr double kNudge = kHair;

double bearing(Point direction) { return std::atan2(direction.y, direction.x); }

double wrapped(double angle) { return angle - 2 * std::numbers::pi * std::floor(angle / (2 * std::numbers::pi)); }

class Sectors {
 public:
  Sectors(const WallMap& map, Point at) {
    for (const Wall& wall : map.near(at, at, map.touching())) {
      if (distance_to_segment(at, wall.from, wall.to) > map.touching()) continue;
      if (distance(at, wall.to) > map.touching()) walls_.push_back(wrapped(bearing(wall.to - wall.from)));
      if (distance(at, wall.from) > map.touching()) walls_.push_back(wrapped(bearing(wall.from - wall.to)));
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
bool pass_through(const WallMap& map, Point at, double heading, Bearings& arrivals) {
  const Sectors sectors(map, at);
  Bearings onward;
  for (const double side : {kHair, -kHair}) {
    if (sectors.connect(arrivals, heading + side)) onward.push_back(heading + std::numbers::pi - side);
  }
  arrivals = onward;
  return !arrivals.empty();
}

bool on_opposite_sides(Point from, Point to, Point a, Point b, double touching) {
  const double length = distance(from, to);
  const double side_a = cross(to - from, a - from) / length;
  const double side_b = cross(to - from, b - from) / length;
  return std::min(side_a, side_b) < -touching && std::max(side_a, side_b) > touching;
}

// Another program's coordinates may be a rounding error off the cell border that they mean.
Point snapped(const WallMap& map, Point point) {
  const auto snap = [&](double value) {
    return std::abs(value - std::round(value)) <= map.touching() ? std::round(value) : value;
  };
  return {snap(point.x), snap(point.y)};
}

Fault follow_segment(const WallMap& map, Point from, Point to, Bearings& arrivals) {
  std::vector<Point> touches{from};
  for (const Wall& wall : map.near(from, to, map.touching())) {
    if (on_opposite_sides(from, to, wall.from, wall.to, map.touching()) &&
        on_opposite_sides(wall.from, wall.to, from, to, map.touching())) {
      return "the path crosses the wall at " + map.describe((wall.from + wall.to) * 0.5);
    }
    for (const Point end : {wall.from, wall.to}) {
      if (end != to && distance_to_segment(end, from, to) <= map.touching()) touches.push_back(end);
    }
  }
  std::ranges::sort(touches, {}, [&](Point touch) { return dot(touch - from, to - from); });
  touches.erase(std::unique(touches.begin(), touches.end()), touches.end());
  for (const Point touch : touches) {
    if (!pass_through(map, touch, bearing(to - from), arrivals)) {
      return "the path passes through the walls at " + map.describe(touch);
    }
  }
  return std::nullopt;
}

}  // namespace

Fault check_point_path(const WallMap& map, const Path& path) {
  if (!path.arcs.empty()) return "the path of a point has an arc";
  Bearings arrivals{kNudge};
  Point at = snapped(map, path.points.front());
  for (const Point point : path.points) {
    const Point next = snapped(map, point);
    if (next == at) continue;
    if (Fault fault = follow_segment(map, at, next, arrivals)) return fault;
    at = next;
  }
  if (!Sectors(map, at).connect(arrivals, kNudge)) return "the path ends on the wrong side of a wall";
  return std::nullopt;
}

}  // namespace navbench
