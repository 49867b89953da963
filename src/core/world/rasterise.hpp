#pragma once

#include "core/world/polygon_map.hpp"

namespace navbench {

struct Raster {
  TileMap tiles;
  Frame frame;
};

// A cell is land only where all of it is walkable, so every path on the cells is a path on the polygons. Cell borders
// lie at multiples of the cell size. Throws InputError where there would be too many cells.
Raster rasterise(const Outline& outline, double cell_size);

}  // namespace navbench
