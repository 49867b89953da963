#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/world/walls.hpp"

namespace navbench {

// Side i runs from corner i to corner i + 1, counter-clockwise.
struct Face {
  static constexpr std::uint32_t kOutside = UINT32_MAX;

  std::array<std::uint32_t, 3> corners;  // positions in Walls::points
  std::array<std::uint32_t, 3> twins;    // 3 * face + side of the same edge in the neighbour, or kOutside
  std::array<bool, 3> is_wall;

  std::array<std::uint32_t, 2> ends(std::size_t side) const { return {corners[side], corners[(side + 1) % 3]}; }
};

// The constrained Delaunay triangulation of the walls' convex hull, obstacles included.
std::vector<Face> triangulate(const Walls& walls);

}  // namespace navbench
