#pragma once

#include "navmesh/mesh.hpp"

namespace navbench {

// Makes every bottleneck an edge. Then a disc can follow a channel exactly when no edge that it crosses is shorter
// than its diameter, whatever its size and wherever it starts.
//
// A bottleneck is the diameter of an empty circle. Between two corners it is a Delaunay edge already. Between a corner
// and a wall it becomes one when the wall is split at the corner's foot.
Mesh with_bottlenecks_as_edges(Mesh mesh);

}  // namespace navbench
