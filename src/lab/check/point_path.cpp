// A path that runs along a thin wall is on one side of it, though its coordinates do not say which. So the check
// follows two shadows, infinitely close to the left and to the right of the path. Wherever the path touches walls, they
// divide the directions round that point into sectors, and a shadow lives on only if it leaves in a sector that a
// living one arrived in.
//
// Side tests are exact, because a point of a polygon map's lattice can be a billionth of a step from a wall.

#include <algorithm>
#include <cmath>

#include "lab/check/path_rules.hpp"

namespace navbench {
namespace {

// A point or a direction in fixed point, whose cross products fit in 128 bits.
struct FixedPoint {
  static constexpr double kScale = 0x1p30;

  std::int64_t x;
  std::int64_t y;
};

FixedPoint direction(Point from, Point to) {
  const auto fixed = [](double value) { return static_cast<std::int64_t>(value * FixedPoint::kScale); };
  return {fixed(to.x) - fixed(from.x), fixed(to.y) - fixed(from.y)};
}

Int128 exact_cross(FixedPoint a, FixedPoint b) { return Int128{a.x} * b.y - Int128{a.y} * b.x; }
Int128 exact_dot(FixedPoint a, FixedPoint b) { return Int128{a.x} * b.x + Int128{a.y} * b.y; }

// A direction away from a point, turned infinitely little to one side.
struct Bearing {
  FixedPoint direction;
  bool is_turned_left;

  // Counter-clockwise from the x axis.
  bool is_past(FixedPoint wall) const {
    const auto in_second_half = [](FixedPoint a) { return a.y < 0 || (a.y == 0 && a.x < 0); };
    if (in_second_half(wall) != in_second_half(direction)) return in_second_half(direction);
    const Int128 turn = exact_cross(wall, direction);
    return turn == 0 ? is_turned_left : turn > 0;
  }
};

// An end belongs to the sector that its nudge leads into.
constexpr Bearing kNudge{{1, 0}, true};

// Another program's coordinates on a grid may be a rounding error off what they mean. On a polygon map they have been
// rounded to the lattice.
double rounding_error(const WallMap& map) { return map.world().has_cells() ? map.touching() : 0; }

Point snapped(const WallMap& map, Point point) {
  const auto snap = [&](double value) {
    return std::abs(value - std::round(value)) <= rounding_error(map) ? std::round(value) : value;
  };
  return {snap(point.x), snap(point.y)};
}

class ExactSegment {
 public:
  ExactSegment(const WallMap& map, Point from, Point to)
      : from_(from),
        along_(direction(from, to)),
        margin_(rounding_error(map) * distance(from, to) * FixedPoint::kScale * FixedPoint::kScale) {}

  Int128 progress(Point point) const { return exact_dot(along_, direction(from_, point)); }
  bool separates(Point a, Point b) const { return side_of(a) * side_of(b) < 0; }
  bool contains(Point point) const {
    return side_of(point) == 0 && progress(point) >= 0 && progress(point) <= exact_dot(along_, along_);
  }

 private:
  int side_of(Point point) const {
    const auto left = static_cast<double>(exact_cross(along_, direction(from_, point)));
    return left > margin_ ? 1 : left < -margin_ ? -1 : 0;
  }

  Point from_;
  FixedPoint along_;
  double margin_;
};

class Sectors {
 public:
  Sectors(const WallMap& map, Point at) {
    for (const Wall& wall : map.near(at, at, map.touching())) {
      if (!ExactSegment(map, wall.from, wall.to).contains(at)) continue;
      if (at != wall.to) walls_.push_back(direction(wall.from, wall.to));
      if (at != wall.from) walls_.push_back(direction(wall.to, wall.from));
    }
  }

  bool connect(const std::vector<Bearing>& arrivals, Bearing departure) const {
    return std::ranges::any_of(arrivals, [&](Bearing arrival) { return sector_of(arrival) == sector_of(departure); });
  }

 private:
  std::ptrdiff_t sector_of(Bearing bearing) const {
    if (walls_.empty()) return 0;
    return std::ranges::count_if(walls_, [&](FixedPoint wall) { return bearing.is_past(wall); }) % std::ssize(walls_);
  }

  std::vector<FixedPoint> walls_;
};

// Moves the shadows from one point to the next, with no wall's end between. False where none survives.
bool pass_through(const WallMap& map, Point at, Point next, std::vector<Bearing>& arrivals) {
  const Sectors sectors(map, at);
  std::vector<Bearing> onward;
  for (const bool on_left : {true, false}) {
    if (sectors.connect(arrivals, {direction(at, next), on_left})) onward.push_back({direction(next, at), !on_left});
  }
  arrivals = std::move(onward);
  return !arrivals.empty();
}

Fault follow_segment(const WallMap& map, Point from, Point to, std::vector<Bearing>& arrivals) {
  const ExactSegment segment(map, from, to);
  std::vector<Point> stops;
  for (const Wall& wall : map.near(from, to, map.touching())) {
    if (segment.separates(wall.from, wall.to) && ExactSegment(map, wall.from, wall.to).separates(from, to))
      return "the path crosses the wall at " + map.describe((wall.from + wall.to) * 0.5);
    for (const Point end : {wall.from, wall.to}) {
      if (segment.contains(end)) stops.push_back(end);
    }
  }
  std::ranges::sort(stops, {}, [&](Point stop) { return segment.progress(stop); });
  stops.push_back(to);
  for (const Point stop : stops) {
    if (stop == from) continue;
    if (!pass_through(map, from, stop, arrivals)) return "the path passes through the walls at " + map.describe(from);
    from = stop;
  }
  return std::nullopt;
}

}  // namespace

Fault check_point_path(const WallMap& map, const Path& path) {
  if (!path.arcs.empty()) return "the path of a point has an arc";
  std::vector<Bearing> arrivals{kNudge};
  Point at = snapped(map, path.points.front());
  for (const Point point : path.points) {
    const Point next = snapped(map, point);
    if (const FixedPoint step = direction(at, next); step.x == 0 && step.y == 0) continue;
    if (Fault fault = follow_segment(map, at, next, arrivals)) return fault;
    at = next;
  }
  if (!Sectors(map, at).connect(arrivals, kNudge)) return "the path ends on the wrong side of a wall";
  return std::nullopt;
}

}  // namespace navbench
