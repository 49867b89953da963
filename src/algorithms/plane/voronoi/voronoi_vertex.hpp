#pragma once

#include "core/navmesh/cgal/voronoi_bridge.hpp"

namespace navbench {

// The centre of the circle that touches the three sites in counter-clockwise order. CGAL decides the diagram's shape
// exactly, but its own construction of this point fails between nearly parallel walls.
Point voronoi_vertex(const std::array<Site, 3>& sites);

}  // namespace navbench
