#pragma once

#include <functional>

#include "core/rules/wall_map.hpp"

namespace navbench {

// The place nearest to the goal that passes the test, in own units: on a grid among the cells, taken at the same point
// within its cell as the goal, and where ends are exact among all points at which the disc fits. Where floors overlap,
// of the places on each that are nearest in plan, it is the nearest in space. The start passes, and the goal does not.
Point3 nearest_reachable(const WallMap& walls, const Query& query,
                         const std::function<bool(const Point3&)>& is_reachable);

}  // namespace navbench
