#include "io/maps/from_memory.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/number_grid.hpp"
#include "io/maps/value_grid.hpp"

namespace navbench {
namespace {

// The reader of .map files says what each letter means.
std::optional<Tile> meaning_of(char letter, const TerrainCosts& costs) {
  if (costs.are_values() && letter != '.' && letter != '@') return std::nullopt;
  try {
    return read_map({"", fmt::format("type octile\nheight 1\nwidth 1\nmap\n{}\n", letter)},
                    costs.are_values() ? TerrainCosts() : without_names(costs))
        .at(0, 0);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

TileMap make_tiles(int width, int height, std::string_view letters, const MovementRule& rule) {
  if (!is_allowed_size(width, height))
    throw InputError(fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", width, height,
                                 kMaxCellsPerSide, kMaxCells));
  assert(std::ssize(letters) == std::int64_t{width} * height);
  std::array<std::optional<Tile>, 256> meanings;
  TileMap tiles(width, height);
  CellBox{{0, 0}, {width, height}}.for_each([&](Cell cell) {
    const char letter = letters[static_cast<std::size_t>(cell.y) * width + cell.x];
    std::optional<Tile>& meaning = meanings.at(static_cast<unsigned char>(letter));
    if (!meaning) meaning = meaning_of(letter, rule.costs);
    if (!meaning) {
      throw InputError(fmt::format(
          "the letter {} at ({}, {}) has no meaning; {}", quote({&letter, 1}), cell.x, cell.y,
          rule.costs.are_values() ? "on a map of values, use '.' for a cost of 1 and '@' for a wall"
          : rule.is_uniform()     ? "use those of a .map file, or give it a cost"
                                  : "give it a cost, or name a ground that has one: " + format_costs(rule.costs)));
    }
    tiles.at(cell.x, cell.y) = *meaning;
  });
  return tiles;
}

TileMap make_tiles(int width, int height, const double* numbers, std::string_view blocked, const TerrainCosts& costs,
                   const Notify& notify) {
  require_allowed_size(width, height);
  const NumberGrid grid{width, height, {numbers, numbers + std::int64_t{width} * height}};
  return std::get<TileMap>(read_numbers(grid, blocked, costs, notify).ground);
}

MapContent make_polygons(const std::vector<std::vector<Point>>& ground,
                         const std::vector<std::vector<Point>>& obstacles) {
  PolygonMap map{"polygons"};
  for (const auto* const rings : {&ground, &obstacles}) {
    for (const std::vector<Point>& ring : *rings) {
      const std::size_t shape = map.rings.size();
      if (ring.size() < 3 || !std::ranges::all_of(ring, [](Point point) { return std::isfinite(point.x + point.y); }))
        throw InputError(fmt::format("polygon {} needs three or more points, all finite", shape + 1));
      map.rings.push_back({ring, false, shape, shape + 1, rings == &obstacles});
    }
  }
  return {std::move(map)};
}

}  // namespace navbench
