#include "core/world/tile_map.hpp"

namespace navbench {

// A tile depends only on the new tiles above it and to its left, so rows give the same result as HOG's columns.
TileMap TileMap::scaled(int width, int height) const {
  if (width == 0 || (width == width_ && height == height_)) return *this;
  TileMap result(width, height);
  for (int y = 0; y < height; ++y) {
    const int source_y = y * height_ / height;
    for (int x = 0; x < width; ++x) {
      const int source_x = x * width_ / width;
      const Tile& source = at(source_x, source_y);
      Tile& tile = result.at(x, y) = source;
      if (source_y > 0 && at(source_x, source_y - 1).joins_below(source)) {
        tile.top_left = result.at(x, y - 1).bottom_left;
        tile.top_right = result.at(x, y - 1).bottom_right;
      }
      if (source_x > 0 && at(source_x - 1, source_y).joins_right(source)) {
        tile.top_left = result.at(x - 1, y).top_right;
        tile.bottom_left = result.at(x - 1, y).bottom_right;
      }
    }
  }
  return result;
}

}  // namespace navbench
