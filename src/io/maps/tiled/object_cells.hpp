#pragma once

#include <functional>

#include "core/world/cell.hpp"
#include "io/maps/tiled/document.hpp"

namespace navbench::tiled {

struct ObjectShape {
  std::vector<Point> points;  // none for a point or a text, which only marks a place
  bool is_closed = true;
};

// In pixels. `alignment` is the tileset's, for an object that shows a tile. Throws InputError, without a place.
ObjectShape shape_of(const Node& object, std::string_view alignment);

// Visits each cell of the box of which the shape, in cells, covers any part; some of them twice.
void for_each_cell_under(const ObjectShape& shape, int width, int height, const std::function<void(Cell)>& visit);

}  // namespace navbench::tiled
