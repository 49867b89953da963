#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/point.hpp"
#include "core/world/grid_map.hpp"

namespace navbench {

// The borders of the walkable space. Walls meet only at their ends.
struct Walls {
  std::vector<LatticePoint> points;
  std::vector<std::array<std::uint32_t, 2>> segments;  // positions in `points`

  LatticePoint from(std::size_t segment) const { return points[segments[segment][0]]; }
  LatticePoint to(std::size_t segment) const { return points[segments[segment][1]]; }

  // The greatest x and y. None is negative.
  LatticePoint extent() const {
    LatticePoint most;
    for (const LatticePoint point : points) most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    return most;
  }
};

// In cell corners. Each wall runs east or south, and straight for as long as no other joins it.
Walls trace_walls(const GridMap& map);

}  // namespace navbench
