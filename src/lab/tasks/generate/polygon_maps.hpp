#pragma once

#include "core/world/polygon_map.hpp"
#include "lab/tasks/generate/grid_maps.hpp"

namespace navbench {

// A rectangle in which round obstacles, which may overlap, are scattered until their areas add up to the recipe's
// density. Each is a regular polygon with this many sides.
PolygonMap generate_round_obstacles(const MapRecipe& recipe, int sides);

}  // namespace navbench
