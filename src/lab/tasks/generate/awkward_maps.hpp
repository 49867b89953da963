#pragma once

#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "core/world/cell.hpp"
#include "core/world/tile_map.hpp"

// Maps of the kinds on which algorithms go wrong. Each can be written to a file.
namespace navbench {

// A small map, with clutter that touches at corners and cuts parts off. Unless it is flat, it has water and cliffs too.
TileMap generate_awkward_map(Random& random, int max_side, bool is_flat);

// A map and its queries, each a start and a goal.
struct AwkwardCase {
  TileMap tiles;
  std::vector<std::pair<Cell, Cell>> queries = {};
};

// Any two cells of an awkward map, blocked or cut off ones too.
AwkwardCase generate_small_case(Random& random, int max_side, bool is_flat);

// Scattered blocks, and a wall with a gap at one end, so that some searches cover most of the map.
AwkwardCase generate_large_case(Random& random, int width, int height);

// One winding corridor with pillars, in which a path takes over 100,000 steps and 1,000 turns.
AwkwardCase generate_long_path_case(Random& random);

// Queries that, asked in order, expose a count of searches that wraps round in 8 or 16 bits.
AwkwardCase generate_long_sequence_case();

}  // namespace navbench
