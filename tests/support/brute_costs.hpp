#pragma once

#include "core/world/movement_rule.hpp"

namespace navbench {

// Bellman and Ford's method, straight from the tiles and the words of docs/movement.md. It shares nothing with GridMap,
// the planners or the checker. Infinite where there is no path, and NaN where an end is blocked.
double brute_cost(const TileMap& tiles, const MovementRule& rule, double radius, Cell start, Cell goal);

}  // namespace navbench
