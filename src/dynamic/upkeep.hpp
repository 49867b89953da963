#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "world/grid_map.hpp"

namespace navbench {

enum class Upkeep : std::uint8_t { in_place, rebuild };
constexpr std::array<std::string_view, 2> names_of(Upkeep) { return {"in-place", "rebuild"}; }

// Writes the patch with its top left at the cell, and returns the least box round the tiles that this changed.
inline CellBox apply_patch(TileMap& tiles, const TileMap& patch, Cell at) {
  CellBox changed{{tiles.width(), tiles.height()}, {0, 0}};
  CellBox{at, {at.x + patch.width(), at.y + patch.height()}}.for_each([&](Cell cell) {
    const Tile& tile = patch.at(cell.x - at.x, cell.y - at.y);
    if (std::exchange(tiles.at(cell.x, cell.y), tile) == tile) return;
    changed = {{std::min(changed.least.x, cell.x), std::min(changed.least.y, cell.y)},
               {std::max(changed.most.x, cell.x + 1), std::max(changed.most.y, cell.y + 1)}};
  });
  return changed;
}

}  // namespace navbench
