#include "io/polygon_files.hpp"

#include "core/text.hpp"
#include "io/tokens.hpp"

namespace navbench {

namespace {

using PolygonReader = PolygonMap (*)(TextFile);

PolygonReader reader_for(const TextFile& file) {
  constexpr std::size_t kOpening = 4096;
  TextFile opening(file.name(), file.text().substr(0, kOpening));
  Tokens tokens(opening);
  const std::string first = lower_case(tokens.peek());
  if (first.starts_with('{')) return read_geojson;
  if (first == "mesh") return read_mesh;
  if (first == "poly" || (tokens.accept("polygon") && parse_real(tokens.peek()))) return read_poly;
  for (const std::string_view keyword :
       {"polygon", "multipolygon", "geometrycollection", "srid=", "linestring", "point"}) {
    if (first.starts_with(keyword)) return read_wkt;
  }
  return nullptr;
}

}  // namespace

bool is_polygon_map(const TextFile& file) { return reader_for(file) != nullptr; }

PolygonMap read_polygon_map(TextFile file) {
  const PolygonReader read = reader_for(file);
  if (read == nullptr) file.fail("this is no polygon map; give a .mesh, .poly, WKT or GeoJSON file");
  return read(std::move(file));
}

}  // namespace navbench
