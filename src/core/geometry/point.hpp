#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <compare>
#include <cstdint>

// "Left", "right" and "counter-clockwise" are meant as in mathematics, with y growing upward, throughout the code.
// A picture of a map, whose y grows downward, shows them mirrored.
namespace navbench {

struct Point {
  double x = 0;
  double y = 0;
  friend bool operator==(Point, Point) = default;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline double distance(Point a, Point b) { return norm(b - a); }
inline Point left_normal(Point a) { return {-a.y, a.x}; }

inline Point rotated(Point a, double angle) { return a * std::cos(angle) + left_normal(a) * std::sin(angle); }

// From -pi to pi; positive where b is counter-clockwise of a.
inline double angle_between(Point a, Point b) { return std::atan2(cross(a, b), dot(a, b)); }

inline double distance_to_segment(Point point, Point a, Point b) {
  const Point along = b - a;
  const double share = a == b ? 0 : std::clamp(dot(point - a, along) / dot(along, along), 0.0, 1.0);
  return distance(point, a + along * share);
}

__extension__ using Int128 = __int128;

// A point or a direction with integer coordinates of at most 30 bits, for which every side test is exact.
struct LatticePoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(LatticePoint, LatticePoint) = default;
};

inline LatticePoint operator-(LatticePoint a, LatticePoint b) { return {a.x - b.x, a.y - b.y}; }
inline LatticePoint operator-(LatticePoint a) { return {-a.x, -a.y}; }
inline Point real(LatticePoint a) { return {static_cast<double>(a.x), static_cast<double>(a.y)}; }
inline LatticePoint rounded(Point a) {
  return {static_cast<std::int32_t>(std::lround(a.x)), static_cast<std::int32_t>(std::lround(a.y))};
}
inline std::int64_t dot(LatticePoint a, LatticePoint b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
inline std::int64_t cross(LatticePoint a, LatticePoint b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }
inline double distance(LatticePoint a, LatticePoint b) { return std::sqrt(static_cast<double>(dot(b - a, b - a))); }

// Positive where c is left of the line from a to b, zero on it.
inline std::int64_t orientation(LatticePoint a, LatticePoint b, LatticePoint c) { return cross(b - a, c - a); }

// Whether the point is left of the line from a to b after a nudge towards greater x and, far less, greater y. The nudge
// puts a point on an edge or a vertex into one triangle, and a cell's top-left corner into that cell.
inline bool nudged_left_of(LatticePoint a, LatticePoint b, LatticePoint point) {
  const std::int64_t side = orientation(a, b, point);
  if (side != 0) return side > 0;
  return b.y != a.y ? b.y < a.y : b.x > a.x;
}

// Along the Z-order curve, on which points that are near each other mostly stay so. For coordinates from 0 up.
inline bool precedes_in_z_order(LatticePoint a, LatticePoint b) {
  const auto first_difference = [](std::uint32_t u, std::uint32_t v) { return std::countl_zero(u ^ v); };
  return first_difference(a.x, b.x) < first_difference(a.y, b.y) ? a.x < b.x : a.y < b.y;
}

// For a counter-clockwise triangle a, b, c.
inline bool in_circumcircle(LatticePoint a, LatticePoint b, LatticePoint c, LatticePoint point) {
  const auto term = [&](LatticePoint first, LatticePoint second, LatticePoint third) {
    return Int128{dot(first - point, first - point)} * orientation(point, second, third);
  };
  return term(a, b, c) + term(b, c, a) + term(c, a, b) > 0;
}

// Whether the segment from a to b comes closer than `reach` to the point.
inline bool segment_within(LatticePoint point, double reach, LatticePoint a, LatticePoint b) {
  const auto square = [](std::int64_t value) { return static_cast<double>(value) * static_cast<double>(value); };
  if (square(orientation(a, b, point)) >= reach * reach * static_cast<double>(dot(b - a, b - a))) return false;
  if (dot(point - a, b - a) < 0) return distance(point, a) < reach;
  return dot(point - b, a - b) >= 0 || distance(point, b) < reach;
}

}  // namespace navbench
