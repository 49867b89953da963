#include "lab/tasks/generate/awkward_maps.hpp"

#include "core/world/cell.hpp"

namespace navbench {

TileMap generate_awkward_map(Random& random, int max_side, bool is_flat) {
  const int width = random.between(max_side / 2 + 1, max_side);
  TileMap tiles(width, random.between(max_side / 2 + 1, max_side), Ground::land);
  const int largest = random.between(1, 4);
  const double clutter = 0.05 + 0.3 * random.fraction();
  for (int count = static_cast<int>(clutter * width * tiles.height() / (largest * largest)); count > 0; --count) {
    const Cell at{random.between(0, width - 1), random.between(0, tiles.height() - 1)};
    const Cell end{at.x + random.between(1, largest), at.y + random.between(1, largest)};
    const std::array kinds{Tile{}, Tile{Ground::water}, Tile{Ground::land, 1, 1, 1, 1}};
    const Tile tile = kinds.at(is_flat ? 0 : random.below(kinds.size()));
    CellBox{at, end}.grown(0, width, tiles.height()).for_each([&](Cell cell) { tiles.at(cell.x, cell.y) = tile; });
  }
  return tiles;
}

}  // namespace navbench
