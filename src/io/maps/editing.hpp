#pragma once

#include "io/maps/map_reading.hpp"

// Edits of a grid map. They number its cells as queries do, or from the top left where queries are in metres.
namespace navbench {

CellBox cell_numbers(const MapContent& map);
// Where the cell lies among the tiles.
Cell cell_of_number(const MapContent& map, Cell number);

// Throws InputError, without a place, unless the map has so many cells from this one on.
void require_within(const MapContent& map, Cell at, int width, int height);

// Writes the patch with its top left at the cell, and returns the least box round the tiles that this changed.
CellBox apply_patch(TileMap& tiles, const TileMap& patch, Cell at);
CellBox apply_patch(MapContent& map, const TileMap& patch, Cell number);

// The patch that would leave these cells as they are.
TileMap copy_patch(const MapContent& map, CellBox numbers);

// The patch, at the heights of the cells that it is to cover.
TileMap at_heights_of(const MapContent& map, TileMap patch, Cell number);

inline constexpr std::string_view kWallGround = "wall";

// A patch of one ground: `wall`, a letter, a value that has a cost, or where each cell has its own, that cost. Throws
// InputError, without a place.
TileMap patch_of_ground(int width, int height, const std::string& ground, const MovementRule& rule);

}  // namespace navbench
