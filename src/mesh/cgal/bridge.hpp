#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "world/walls.hpp"

namespace navbench {

// Side i runs from corner i to corner i + 1, counter-clockwise.
struct Face {
  static constexpr std::uint32_t kWall = UINT32_MAX;

  std::array<std::uint32_t, 3> corners;  // positions in Walls::points
  std::array<std::uint32_t, 3> twins;    // 3 * face + side of the same edge in the neighbour, or kWall
};

// The constrained Delaunay triangulation of the walls' convex hull, obstacles included. The only door to CGAL.
std::vector<Face> triangulate(const Walls& walls);

}  // namespace navbench
