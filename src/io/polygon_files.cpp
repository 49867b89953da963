#include "io/polygon_files.hpp"

#include "core/text.hpp"
#include "io/map_file.hpp"
#include "io/tokens.hpp"

namespace navbench {

namespace {

using PolygonReader = PolygonMap (*)(TextFile);

// By the first line. "polygon" alone opens a .poly, unless a bracket follows on a later line.
PolygonReader reader_for(std::string_view line) {
  const std::string opening = lower_case(line.substr(0, 100));
  const std::vector<std::string_view> first = words(opening);
  const bool has_version = first.size() == 1 || parse_real(first[1]);
  if (opening.starts_with('{')) return read_geojson;
  if (first[0] == "mesh" && has_version) return read_mesh;
  if ((first[0] == "poly" || first[0] == "polygon") && has_version) return read_poly;
  if (opening.starts_with("srid=")) return read_wkt;
  for (const std::string_view keyword : {"polygon", "multipolygon", "geometrycollection", "linestring", "point"}) {
    if (!opening.starts_with(keyword)) continue;
    const std::string_view rest = std::string_view(opening).substr(keyword.size());
    const std::string_view tag = trimmed(rest.substr(0, rest.find('(')));
    if (tag.empty() || tag == "z" || tag == "m" || tag == "zm" || tag == "empty") return read_wkt;
  }
  return nullptr;
}

bool opens_polygon_map(std::string_view line) { return reader_for(line) != nullptr; }

}  // namespace

bool is_polygon_map(const TextFile& file) {
  return file.find_header(opens_polygon_map).value_or(SIZE_MAX) < file.find_header(opens_grid_map).value_or(SIZE_MAX);
}

PolygonMap read_polygon_map(TextFile file) {
  if (!is_polygon_map(file)) file.fail("this is no polygon map; give a .mesh, .poly, WKT or GeoJSON file");
  file.skip_title(opens_polygon_map);
  const std::string_view text = trimmed(file.rest());
  PolygonReader read = reader_for(text.substr(0, text.find('\n')));
  if (read == read_poly && text.substr(0, 100).find('(') != std::string_view::npos) read = read_wkt;
  return (read == nullptr ? read_wkt : read)(std::move(file));
}

}  // namespace navbench
