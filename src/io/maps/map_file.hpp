#pragma once

#include <string>

#include "core/world/grid_map.hpp"
#include "core/world/tile_map.hpp"
#include "io/text/text_file.hpp"

namespace navbench {

bool opens_grid_map(std::string_view line);

// Moving AI maps, of types `octile` and `octile-corner`.
// With costs, a map may have any letters that they know, and no others. `walls` are further letters that block; with
// them, any other unknown letter is land.
TileMap read_map(TextFile file, const TerrainCosts& costs = {}, std::string_view walls = "");
void require_letter_costs(const TextFile& file, const TerrainCosts& costs);

// As `octile` where the map is level. Otherwise as `octile-corner`, which needs every ramp to agree with its
// neighbours' top-left corners, as generated and unscaled maps do.
std::string format_map(const TileMap& map);

// The pieces of a changing map. They are level.
Patches read_patches(TextFile file, const TerrainCosts& costs = {});
std::string format_patches(const Patches& patches);

// As `octile`, with only `.` and `@`.
std::string format_free_blocked_map(const GridMap& map);

}  // namespace navbench
