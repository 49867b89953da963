#pragma once

#include <vector>

#include "core/navmesh/cgal/editable_cdt.hpp"
#include "core/world/grid_map.hpp"

namespace navbench {

// The whole walls that a change of these cells could affect, sorted, in cell corners.
//
// A wall ends where it bends or meets another, and also opposite any corner that is less than `gap` away. That makes an
// edge of every bottleneck that is narrower than the gap, by a rule that needs only the cells nearby.
std::vector<Segment> walls_near(const GridMap& map, CellBox box, double gap);

}  // namespace navbench
