#pragma once

#include "core/world/world.hpp"

namespace navbench {

// The walkable space of a grid as a polygon map, with the same coordinates for the user. On a grid a query's ends are
// rounded to half cells; there they may be anywhere.
World as_polygon_map(World& grid);

}  // namespace navbench
