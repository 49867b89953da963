#include "io/maps/polygon_files.hpp"

#include "base/text.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/tokens.hpp"

namespace navbench {

namespace {

using PolygonReader = PolygonMap (*)(TextFile);

// These tests get the start of a filled line, in lower case.
bool is_keyword_and_version(std::string_view opening, std::string_view keyword) {
  const std::vector<std::string_view> first = words(opening);
  return first[0] == keyword && (first.size() == 1 || parse_real(first[1]));
}

bool opens_mesh(std::string_view opening) { return is_keyword_and_version(opening, "mesh"); }

// "polygon" alone opens a .poly, unless a bracket follows on a later line.
bool opens_poly(std::string_view opening) {
  return is_keyword_and_version(opening, "poly") || is_keyword_and_version(opening, "polygon");
}

bool opens_geojson(std::string_view opening) { return opening.starts_with('{'); }

bool opens_wkt(std::string_view opening) {
  for (const std::string_view keyword : {"polygon", "multipolygon", "geometrycollection", "linestring", "point"}) {
    if (!opening.starts_with(keyword)) continue;
    const std::string_view rest = opening.substr(keyword.size());
    const std::string_view tag = trimmed(rest.substr(0, rest.find('(')));
    if (tag.empty() || tag == "z" || tag == "m" || tag == "zm" || tag == "empty") return true;
  }
  return opening.starts_with("srid=");
}

struct PolygonFormat {
  bool (*opens)(std::string_view);
  PolygonReader read;
};

// One row for each format. The first that fits reads the file.
constexpr std::array<PolygonFormat, 4> kPolygonFormats{{
    {opens_geojson, read_geojson},
    {opens_mesh, read_mesh},
    {opens_poly, read_poly},
    {opens_wkt, read_wkt},
}};

PolygonReader reader_for(std::string_view line) {
  const std::string opening = lower_case(line.substr(0, 100));
  for (const PolygonFormat& format : kPolygonFormats) {
    if (format.opens(opening)) return format.read;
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
