#pragma once

#include "lab/check/path_rules.hpp"

namespace navbench {

// Replays the legal walk of a point on an unknown map, and finds the first step that is on no shortest path of the map
// as it was then known. The tiles are null where all that can be walked is one kind of ground.
Fault check_shortest_steps(const WallMap& walls, const TileMap* tiles, const Path& walk, int sight);

}  // namespace navbench
