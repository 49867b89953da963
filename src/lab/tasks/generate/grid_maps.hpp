#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/world/tile_map.hpp"

namespace navbench {

enum class MapKind : std::uint8_t { dungeon, forest, maze, round, terrain };
constexpr std::array<std::string_view, 5> names_of(MapKind) {
  return {"dungeon", "forest", "maze", "round", "terrain"};
}

struct MapRecipe {
  MapKind kind = MapKind::dungeon;
  int width = 256;
  int height = 256;
  std::uint64_t seed = 1;
  int passage_width = 3;       // of a dungeon's corridors and a maze's lanes
  double tree_density = 0.15;  // the share that trees or round obstacles cover
};

inline constexpr int kMinGeneratedSide = 16;

// The same recipe gives the same map on every machine. Round obstacles are for generate_polygons.hpp.
TileMap generate_map(const MapRecipe& recipe);

}  // namespace navbench
