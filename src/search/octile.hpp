#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "world/grid_map.hpp"

namespace navbench {

// Integer costs keep ties exact. Their ratio is a convergent of the square root of 2, just above it, so two paths
// compare as their true lengths do unless they differ by some 80,000 diagonal steps.
using Cost = std::int64_t;
inline constexpr Cost kStraightCost = 80782;
inline constexpr Cost kDiagonalCost = 114243;

constexpr Cost step_cost(unsigned direction) { return direction < kStraightDirections ? kStraightCost : kDiagonalCost; }

inline Cost octile_cost(Cell a, Cell b) {
  const Cost dx = std::abs(a.x - b.x);
  const Cost dy = std::abs(a.y - b.y);
  return std::max(dx, dy) * kStraightCost + std::min(dx, dy) * (kDiagonalCost - kStraightCost);
}

inline double in_cells(Cost cost) { return static_cast<double>(cost) / kStraightCost; }

inline Cost no_cost(Cell /*a*/, Cell /*b*/) { return 0; }

}  // namespace navbench
