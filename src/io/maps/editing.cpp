#include "io/maps/editing.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/from_memory.hpp"
#include "io/maps/number_grid.hpp"
#include "io/maps/value_grid.hpp"

namespace navbench {
namespace {

// Calls visit(cell of the patch, cell of the map's tiles).
template <class Visit>
void for_each_covered(const MapContent& map, const TileMap& patch, Cell number, Visit visit) {
  CellBox{{0, 0}, {patch.width(), patch.height()}}.for_each([&](Cell within) {
    visit(within, cell_of_number(map, {number.x + within.x, number.y + within.y}));
  });
}

// True where that changed anything.
bool copy_tile(const TileMap& source, Cell from, TileMap& target, Cell to) {
  const Tile& tile = source.at(from.x, from.y);
  if (std::exchange(target.at(to.x, to.y), tile) == tile && target.cost(to) == source.cost(from)) return false;
  target.set_cost(to, source.cost(from));
  return true;
}

TileMap one_tile_of(const std::string& ground, const MovementRule& rule) {
  const TerrainCosts& costs = rule.costs;
  TileMap tile(1, 1);
  if (const std::optional<double> cost = parse_cell_number(ground); cost && costs.are_values())
    return make_tiles(1, 1, &*cost, "", costs);
  if (lower_case(ground) == kWallGround) {
    tile.at(0, 0) = tile_for(ground, true, costs);
  } else if (ground.size() == 1) {
    return make_tiles(1, 1, ground, rule);
  } else if (letter_for(costs, ground) != '\0') {
    tile.at(0, 0) = tile_for(ground, false, costs);
  } else {
    throw InputError(fmt::format("the ground {} has no meaning on this map; give 'wall', or {}", quote(ground),
                                 costs.are_values() ? "a cost"
                                 : costs.empty()    ? "a letter such as '.'"
                                                    : "one that has a cost: " + format_costs(costs)));
  }
  return tile;
}

}  // namespace

CellBox cell_numbers(const MapContent& map) {
  const CellBox all{{0, 0}, {map.tiles().width(), map.tiles().height()}};
  if (map.frame.crs) return map.frame.crs->staggered_cells().value_or(all);
  const auto [x, y] = rounded(map.frame.origin);
  return {{x, y}, {x + all.most.x, y + all.most.y}};
}

Cell cell_of_number(const MapContent& map, Cell number) {
  if (!map.frame.numbers_cells()) return number;
  const Point centre = map.frame.from_written(number.centre());
  return {static_cast<int>(centre.x), static_cast<int>(centre.y)};
}

void require_within(const MapContent& map, Cell at, int width, int height) {
  const auto [least, most] = cell_numbers(map);
  if (at.x >= least.x && at.y >= least.y && at.x <= most.x - width && at.y <= most.y - height) return;
  throw InputError(fmt::format("an edit of {}x{} cells at ({}, {}) is outside the {}x{} map{}; move it", width, height,
                               at.x, at.y, most.x - least.x, most.y - least.y,
                               least == Cell{} ? "" : fmt::format(", which starts at ({}, {})", least.x, least.y)));
}

CellBox apply_patch(TileMap& tiles, const TileMap& patch, Cell at) {
  CellBox changed = kNoCells;
  CellBox{at, {at.x + patch.width(), at.y + patch.height()}}.for_each([&](Cell cell) {
    if (copy_tile(patch, {cell.x - at.x, cell.y - at.y}, tiles, cell)) changed.take_in(cell);
  });
  return changed;
}

CellBox apply_patch(MapContent& map, const TileMap& patch, Cell number) {
  auto& tiles = std::get<TileMap>(map.ground);
  if (!map.frame.is_staggered()) return apply_patch(tiles, patch, cell_of_number(map, number));
  // A rectangle of staggered cells is none among the tiles.
  CellBox changed = kNoCells;
  for_each_covered(map, patch, number, [&](Cell within, Cell cell) {
    if (copy_tile(patch, within, tiles, cell)) changed.take_in(cell);
  });
  return changed;
}

TileMap copy_patch(const MapContent& map, CellBox numbers) {
  TileMap patch(numbers.most.x - numbers.least.x, numbers.most.y - numbers.least.y);
  for_each_covered(map, patch, numbers.least,
                   [&](Cell within, Cell cell) { copy_tile(map.tiles(), cell, patch, within); });
  return patch;
}

TileMap at_heights_of(const MapContent& map, TileMap patch, Cell number) {
  for_each_covered(map, patch, number, [&](Cell within, Cell cell) {
    Tile& tile = patch.at(within.x, within.y);
    const Tile& below = map.tiles().at(cell.x, cell.y);
    tile = {tile.ground, below.top_left, below.top_right, below.bottom_left, below.bottom_right, tile.own_letter};
  });
  return patch;
}

TileMap patch_of_ground(int width, int height, const std::string& ground, const MovementRule& rule) {
  require_allowed_size(width, height);
  return one_tile_of(ground, rule).scaled(width, height);
}

}  // namespace navbench
