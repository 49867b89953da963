#pragma once

#include <optional>

#include "core/geometry.hpp"

namespace navbench {

// Between plane coordinates and the whole-number coordinates of a mesh.
struct Lattice {
  static constexpr double kExtent = 0x1p30;

  Point origin;
  double scale = 2;  // on a grid map, so that cell centres and corners are all lattice points

  Point to_plane(Point on_lattice) const { return origin + on_lattice * (1 / scale); }
  Point to_plane(LatticePoint point) const { return to_plane(real(point)); }

  std::optional<LatticePoint> nearest(Point point) const {
    const Point scaled = (point - origin) * scale + Point{0.5, 0.5};
    if (!(scaled.x >= 0 && scaled.y >= 0 && scaled.x < kExtent && scaled.y < kExtent)) return std::nullopt;
    return LatticePoint{static_cast<std::int32_t>(scaled.x), static_cast<std::int32_t>(scaled.y)};
  }
};

}  // namespace navbench
