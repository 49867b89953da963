#include <fmt/format.h>

#include "core/text.hpp"
#include "io/polygon_files.hpp"
#include "io/tokens.hpp"

namespace navbench {
namespace {

// `EMPTY`, or items in brackets with commas between.
template <class ReadItem>
void read_wkt_list(Tokens& tokens, ReadItem read_item) {
  if (tokens.accept("empty")) return;
  tokens.expect("(");
  do {
    read_item();
  } while (tokens.accept(","));
  tokens.expect(")");
}

void read_wkt_polygon(Tokens& tokens, std::size_t extra_coordinates, PolygonMap& map) {
  const std::size_t shell = map.rings.size();
  read_wkt_list(tokens, [&] {
    tokens.peek();
    map.rings.push_back({{}, map.rings.size() > shell, shell, tokens.file().line_number()});
    read_wkt_list(tokens, [&] {
      map.rings.back().points.push_back(tokens.point());
      for (std::size_t i = 0; i < extra_coordinates && parse_real(tokens.peek()); ++i) tokens.take("a height");
    });
  });
}

void read_wkt_geometry(Tokens& tokens, int depth, PolygonMap& map) {
  constexpr int kDeepest = 8;
  const std::string type = lower_case(tokens.take("a geometry"));
  // Heights and measures are skipped. PostGIS writes a height without announcing it.
  const std::size_t extra = tokens.accept("zm") ? 2 : 1;
  if (!tokens.accept("z")) tokens.accept("m");
  if (type == "polygon") {
    read_wkt_polygon(tokens, extra, map);
  } else if (type == "multipolygon") {
    read_wkt_list(tokens, [&] { read_wkt_polygon(tokens, extra, map); });
  } else if (type == "geometrycollection" && depth < kDeepest) {
    read_wkt_list(tokens, [&] { read_wkt_geometry(tokens, depth + 1, map); });
  } else {
    tokens.file().fail(fmt::format("{} is no walkable area; give POLYGON or MULTIPOLYGON", quote(type)));
  }
}

}  // namespace

PolygonMap read_wkt(TextFile file) {
  Tokens tokens(file);
  PolygonMap map{file.name()};
  while (!tokens.peek().empty()) {
    if (lower_case(tokens.peek()).starts_with("srid=")) {
      tokens.take("the SRID");
      tokens.expect(";");
    }
    read_wkt_geometry(tokens, 0, map);
  }
  return map;
}

std::string format_wkt(const std::vector<Shape>& shapes) {
  std::vector<std::string> polygons;
  for (const Shape& shape : shapes) {
    std::vector<std::string> rings;
    for (const auto& ring : shape) {
      std::string& text = rings.emplace_back("(");
      for (const Point point : ring) text += fmt::format("{} {}, ", point.x, point.y);
      text += fmt::format("{} {})", ring.front().x, ring.front().y);
    }
    polygons.push_back(fmt::format("({})", fmt::join(rings, ",\n ")));
  }
  return fmt::format("MULTIPOLYGON (\n{})\n", fmt::join(polygons, ",\n"));
}

}  // namespace navbench
