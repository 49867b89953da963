#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"
#include "world/grid_map.hpp"

namespace navbench {

// The outline of the walkable space, in cell corners. Walls meet only at their ends.
struct Walls {
  std::vector<LatticePoint> points;
  std::vector<std::array<std::uint32_t, 2>> segments;  // positions in `points`
};

// Each wall runs straight for as long as no other joins it.
Walls trace_walls(const GridMap& map);

}  // namespace navbench
