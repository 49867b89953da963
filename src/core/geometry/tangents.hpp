#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry/path.hpp"

namespace navbench {

// The circle that a disc's centre follows round a corner. The radius is positive where the corner stays on the left
// hand, negative on the right, and zero for the start and the goal.
struct Circle {
  Point centre;
  double radius = 0;

  Point touched_at(Point heading) const { return centre - left_normal(heading) * radius; }
};

struct Tangent {
  Point heading;  // of length 1
  double length;
};

inline double squared_tangent_length(const Circle& from, const Circle& to) {
  const Point between = to.centre - from.centre;
  const double offset = to.radius - from.radius;
  return dot(between, between) - offset * offset;
}

// The centres differ. Circles that overlap within the tolerance are taken to touch.
inline Tangent tangent_between(const Circle& from, const Circle& to) {
  const Point between = to.centre - from.centre;
  const double offset = to.radius - from.radius;
  const double length = std::sqrt(std::max(squared_tangent_length(from, to), 0.0));
  const Point heading = between * length - left_normal(between) * offset;
  return {heading * (1 / (length > 0 ? dot(between, between) : norm(heading))), length};
}

// Goes round the circle from one heading to another, by at most a half-turn and what the tolerance adds.
inline void append_arc(Path& path, const Circle& circle, Point heading_in, Point heading_out) {
  // Headings have length 1, so most turns can do without atan2, which is slow.
  const double turn = dot(heading_in, heading_out) > 0.3 ? std::asin(cross(heading_in, heading_out))
                                                         : angle_between(heading_in, heading_out);
  const bool past_half = turn * circle.radius < 0 && std::abs(turn) > std::numbers::pi / 2;
  const double sweep = std::copysign(past_half ? 2 * std::numbers::pi - std::abs(turn) : turn, circle.radius);
  if (std::abs(sweep) < 1e-12) return;
  path.arcs.push_back({path.points.size(), circle.centre, sweep});
  path.points.push_back(circle.touched_at(heading_in));
  path.points.push_back(circle.touched_at(heading_out));
}

}  // namespace navbench
