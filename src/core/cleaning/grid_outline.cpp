#include "core/cleaning/grid_outline.hpp"

#include "core/cleaning/clean_polygons.hpp"

namespace navbench {

World as_polygon_map(World& grid) {
  const auto make_outline = [&] {
    const GridMap& map = grid.grid();
    PolygonMap polygons{"the map", PolygonMap::Rule::walls};
    const auto add = [&](LatticePoint from, LatticePoint to) {
      polygons.walls.push_back({grid.frame().to_user(real(from)), grid.frame().to_user(real(to))});
    };
    CellBox{{0, 0}, {map.width(), map.height()}}.for_each([&](Cell cell) {
      if (!map.walkable(cell)) return;
      const auto [x, y] = cell;
      if (!map.can_step(cell, kNorth)) add({x, y}, {x + 1, y});
      if (!map.can_step(cell, kEast)) add({x + 1, y}, {x + 1, y + 1});
      if (!map.can_step(cell, kSouth)) add({x + 1, y + 1}, {x, y + 1});
      if (!map.can_step(cell, kWest)) add({x, y + 1}, {x, y});
    });
    polygons.extent = {grid.frame().to_user({}), grid.frame().to_user(grid.extent())};
    Outline outline = clean_polygons(polygons);
    outline.frame.crs = grid.frame().crs;
    return outline;
  };
  return {make_outline, 0, grid.rule()};
}

}  // namespace navbench
