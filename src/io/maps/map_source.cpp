#include "io/maps/map_source.hpp"

#include "cleaning/clean_polygons.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/polygon_files.hpp"

namespace navbench {

World MapSource::load(const Notify& notify) const {
  if (const auto tiles = load_tiles(notify)) return {*tiles, rule};
  if (!rule.is_uniform()) throw InputError(file, "a polygon map has no letters to give costs to; leave out --costs");
  const PolygonMap polygons = read_polygon_map(TextFile(file, notify));
  return {[&] { return clean_polygons(polygons); }, cell_size, rule};
}

std::optional<TileMap> MapSource::load_tiles(const Notify& notify) const {
  TextFile text(file, notify);
  if (is_polygon_map(text)) return std::nullopt;
  return read_map(std::move(text), rule.costs).scaled(static_cast<int>(width), static_cast<int>(height));
}

}  // namespace navbench
