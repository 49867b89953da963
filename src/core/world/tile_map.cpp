#include "core/world/tile_map.hpp"

#include <algorithm>
#include <string_view>

namespace navbench {

void TileMap::set_cost(Cell cell, double cost) {
  if (costs_.empty() && cost == 1) return;
  costs_.resize(tiles_.size(), 1);
  costs_[position(cell.x, cell.y)] = cost;
}

void TileMap::add_fence(Cell cell, unsigned direction) {
  const Cell beyond = cell.stepped(direction);
  if (!contains(cell) || !contains(beyond)) return;
  fences_.resize(tiles_.size());
  fences_[position(cell.x, cell.y)] |= 1U << direction;
  fences_[position(beyond.x, beyond.y)] |= 1U << opposite(direction);
}

TileMap TileMap::cut_out(CellBox box) const {
  TileMap part(box.most.x - box.least.x, box.most.y - box.least.y);
  for (int y = 0; y < part.height_; ++y) std::copy_n(&at(box.least.x, box.least.y + y), part.width_, &part.at(0, y));
  if (costs_.empty() && fences_.empty()) return part;
  box.for_each([&](Cell cell) {
    const Cell within{cell.x - box.least.x, cell.y - box.least.y};
    if (!costs_.empty()) part.set_cost(within, cost(cell));
    if (fences_.empty()) return;
    for (const unsigned direction : Directions(fences_[position(cell.x, cell.y)])) part.add_fence(within, direction);
  });
  return part;
}

std::string TileMap::bytes() const {
  const auto raw = [](const auto& items) {
    return std::string_view(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
  };
  return std::to_string(width_).append(raw(tiles_)).append(raw(costs_)).append(raw(fences_));
}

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
      if (!costs_.empty()) result.set_cost({x, y}, cost({source_x, source_y}));
      // The fences on the way from the source of the tile before.
      for (int passed = x == 0 ? 0 : (x - 1) * width_ / width; has_fences() && passed < source_x; ++passed) {
        if (is_fenced({passed, source_y}, kEast)) result.add_fence({x, y}, kWest);
      }
      for (int passed = y == 0 ? 0 : (y - 1) * height_ / height; has_fences() && passed < source_y; ++passed) {
        if (is_fenced({source_x, passed}, kSouth)) result.add_fence({x, y}, kNorth);
      }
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
