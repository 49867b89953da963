#pragma once

#include <array>
#include <string_view>

#include "world/cell.hpp"
#include "world/tile_map.hpp"

namespace navbench {

// Which kinds of ground can be walked; see docs/formats.md.
enum class Terrain : std::uint8_t { standard, hog, land };
constexpr std::array<std::string_view, 3> names_of(Terrain) { return {"standard", "hog", "land"}; }

// Which steps between cells are legal. Move masks and the checker are derived from this one value.
struct MovementRule {
  Terrain terrain = Terrain::standard;

  auto operator<=>(const MovementRule&) const = default;

  bool can_walk(const Tile& tile) const {
    return tile.ground == Ground::land || (tile.ground == Ground::water && terrain != Terrain::land) ||
           (tile.ground == Ground::trees && terrain == Terrain::hog);
  }
};

}  // namespace navbench
