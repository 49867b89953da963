#pragma once

#include "io/maps/map_reading.hpp"

namespace navbench {

// Maps that a program hands over. Both throw InputError.

// From rows of the letters of a .map file.
TileMap make_tiles(int width, int height, std::string_view letters, const MovementRule& rule);

MapContent make_polygons(const std::vector<std::vector<Point>>& ground,
                         const std::vector<std::vector<Point>>& obstacles);

}  // namespace navbench
