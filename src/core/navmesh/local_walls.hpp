#pragma once

#include <vector>

#include "core/world/grid_map.hpp"

namespace navbench {

// It runs east or south, between corners of cells.
struct GridWall {
  LatticePoint from;
  LatticePoint to;
  std::uint8_t ground;  // a bit for each side that can be walked

  auto operator<=>(const GridWall&) const = default;
};

// Lists the whole walls that a change of these cells could affect, sorted.
//
// A wall ends where it bends or meets another, and also opposite any corner that is less than `gap` away. That makes an
// edge of every bottleneck that is narrower than the gap, by a rule that needs only the cells nearby.
void list_walls_near(const GridMap& map, CellBox box, double gap, std::vector<GridWall>& walls);

}  // namespace navbench
