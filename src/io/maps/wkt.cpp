#include "io/maps/wkt.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "io/maps/polygon_files.hpp"
#include "io/maps/tokens.hpp"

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

void read_wkt_points(Tokens& tokens, std::size_t extra_coordinates, std::vector<Point>& points) {
  read_wkt_list(tokens, [&] {
    const Point point = tokens.point();
    for (std::size_t i = 0; i < extra_coordinates && parse_real(tokens.peek()); ++i) tokens.take("a height");
    if (tokens.peek() != ",") tokens.expect_next(")");
    points.push_back(point);
  });
}

void read_wkt_polygon(Tokens& tokens, std::size_t extra_coordinates, PolygonMap& map) {
  const std::size_t shell = map.rings.size();
  read_wkt_list(tokens, [&] {
    tokens.peek();
    map.rings.push_back({{}, map.rings.size() > shell, shell, tokens.file().line_number()});
    read_wkt_points(tokens, extra_coordinates, map.rings.back().points);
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
    tokens.fail(fmt::format("{} is no walkable area; give POLYGON or MULTIPOLYGON", quote(type)));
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

std::string format_linestring(const std::vector<Point>& points) {
  const auto shortened = [](double value) { return std::round(value * 1e9) / 1e9; };
  std::string text = "LINESTRING (";
  for (const Point& point : points) {
    fmt::format_to(std::back_inserter(text), "{}{} {}", &point == points.data() ? "" : ", ", shortened(point.x),
                   shortened(point.y));
  }
  return text + ")";
}

std::vector<Point> parse_linestring(std::string_view text) {
  Tokens tokens(text);
  if (!tokens.accept("linestring")) {
    tokens.fail(fmt::format("expected a path such as 'LINESTRING (0.5 0.5, 3.5 0.5)', found {}", quote(text)));
  }
  std::vector<Point> points;
  try {
    read_wkt_points(tokens, 0, points);
  } catch (const InputError& error) {
    tokens.fail(fmt::format("point {} of the path: {}; write each point as 'X Y'", points.size() + 1, error.what()));
  }
  if (!tokens.peek().empty()) tokens.fail(fmt::format("{} follows the path; remove it", quote(tokens.peek())));
  return points;
}

}  // namespace navbench
