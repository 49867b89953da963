#include "io/maps/from_memory.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "io/maps/map_file.hpp"

namespace navbench {

TileMap make_tiles(int width, int height, std::string_view letters, const MovementRule& rule) {
  if (!is_allowed_size(width, height))
    throw InputError(fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", width, height,
                                 kMaxCellsPerSide, kMaxCells));
  assert(std::ssize(letters) == std::int64_t{width} * height);
  // The reader of .map files says what each letter means.
  std::array<std::optional<Tile>, 256> meanings;
  TileMap tiles(width, height);
  CellBox{{0, 0}, {width, height}}.for_each([&](Cell cell) {
    const char letter = letters[static_cast<std::size_t>(cell.y) * width + cell.x];
    std::optional<Tile>& meaning = meanings.at(static_cast<unsigned char>(letter));
    try {
      if (!meaning)
        meaning = read_map({"", fmt::format("type octile\nheight 1\nwidth 1\nmap\n{}\n", letter)}, rule.costs).at(0, 0);
    } catch (const InputError&) {
      throw InputError(
          fmt::format("the letter {} at ({}, {}) has no meaning; use those of a .map file, or give it a cost",
                      quote({&letter, 1}), cell.x, cell.y));
    }
    tiles.at(cell.x, cell.y) = *meaning;
  });
  return tiles;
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
