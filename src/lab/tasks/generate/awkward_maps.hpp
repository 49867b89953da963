#pragma once

#include "core/base/random.hpp"
#include "core/world/tile_map.hpp"

namespace navbench {

// A small map of the kind on which algorithms go wrong: clutter that touches at corners, and cuts parts off. Unless it
// is flat, it has water and cliffs too. It can be written to a file.
TileMap generate_awkward_map(Random& random, int max_side, bool is_flat);

}  // namespace navbench
