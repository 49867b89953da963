#pragma once

#include <optional>

#include "core/world/tolerance.hpp"
#include "core/world/world.hpp"

namespace navbench {

// Between a world's own units and the integer coordinates of its meshes.
class Lattice {
 public:
  explicit Lattice(const World& world)
      : scale_(world.has_cells() ? world.frame().steps_per_cell : 1), tolerance_(world.tolerance()) {}

  double scale() const { return scale_; }
  Point to_plane(Point on_lattice) const { return {on_lattice.x / scale_, on_lattice.y / scale_}; }
  Point to_plane(LatticePoint point) const { return to_plane(real(point)); }

  std::optional<LatticePoint> nearest(Point point) const {
    constexpr double kExtent = 0x1p30;
    const Point scaled = point * scale_ + Point{0.5, 0.5};
    if (!(scaled.x >= 0 && scaled.y >= 0 && scaled.x < kExtent && scaled.y < kExtent)) return std::nullopt;
    return LatticePoint{static_cast<std::int32_t>(scaled.x), static_cast<std::int32_t>(scaled.y)};
  }

  // In lattice units, the narrowest gap that admits a disc of this radius in own units. An end needs half of it.
  double needed_width(double radius) const { return 2 * needed_clearance(radius, tolerance_) * scale_; }

 private:
  double scale_;
  double tolerance_;
};

}  // namespace navbench
