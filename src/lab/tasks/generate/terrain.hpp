#pragma once

#include "core/base/random.hpp"
#include "core/world/tile_map.hpp"

namespace navbench {

// Ground for terrain costs: roads `.`, grass `G`, swamp `S`, water `W`, woods `T` over this share of the map, and rocks
// `@`.
void lay_terrain(TileMap& map, double tree_share, Random& random);

}  // namespace navbench
