#include "bench/map_source.hpp"

#include "io/map_file.hpp"
#include "io/polygon_files.hpp"
#include "mesh/clean_polygons.hpp"

namespace navbench {

World MapSource::load() const {
  if (const auto tiles = load_tiles()) return {*tiles, terrain};
  const PolygonMap polygons = read_polygon_map(TextFile(file));
  return {[&] { return clean_polygons(polygons); }, cell_size};
}

std::optional<TileMap> MapSource::load_tiles() const {
  TextFile text(file);
  if (is_polygon_map(text)) return std::nullopt;
  return read_map(std::move(text)).scaled(static_cast<int>(width), static_cast<int>(height));
}

}  // namespace navbench
