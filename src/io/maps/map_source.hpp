#pragma once

#include <filesystem>
#include <optional>

#include "io/text/text_file.hpp"
#include "world/world.hpp"

namespace navbench {

// How a map file becomes a world.
struct MapSource {
  std::filesystem::path file;
  MovementRule rule;
  double cell_size = 0;  // for a polygon map; 0 for no raster
  double width = 0;      // to which a grid map is scaled; both 0 to keep its size
  double height = 0;

  auto operator<=>(const MapSource&) const = default;

  World load(const Notify& notify = ignore_notice) const;

  // Nothing for a polygon map.
  std::optional<TileMap> load_tiles(const Notify& notify = ignore_notice) const;
};

}  // namespace navbench
