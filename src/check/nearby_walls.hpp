#pragma once

#include <vector>

#include "core/geometry.hpp"
#include "world/grid_map.hpp"

namespace navbench {

struct Wall {
  Point from;
  Point to;
};

// Every cell side that is a wall and comes within `reach` of the segment, and some that do not. They are read from the
// cells here, so that a fault in tracing or triangulating cannot hide itself.
std::vector<Wall> walls_near(const GridMap& map, Point from, Point to, double reach);

}  // namespace navbench
