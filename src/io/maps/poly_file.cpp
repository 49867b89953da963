// The two formats that end in .poly: `poly 1` and `polygon 1`.

#include <fmt/format.h>

#include "io/maps/polygon_files.hpp"
#include "io/maps/tokens.hpp"

namespace navbench {

PolygonMap read_poly(TextFile file) {
  Tokens tokens(file);
  const bool has_enclosures = !tokens.accept("poly");
  if (has_enclosures) tokens.expect("polygon");
  tokens.integer("the version", 1, 1);
  const std::size_t shells = tokens.count(has_enclosures ? "the enclosure count" : "the ring count");
  const std::size_t holes = has_enclosures ? tokens.count("the obstacle count") : 0;

  PolygonMap map{file.name(), has_enclosures ? PolygonMap::Rule::enclosures : PolygonMap::Rule::odd};
  for (std::size_t i = 0; i < shells + holes; ++i) {
    const std::size_t size = tokens.count("a ring's point count");
    map.rings.push_back({{}, i >= shells, 0, file.line_number()});
    while (map.rings.back().points.size() < size) map.rings.back().points.push_back(tokens.point());
  }
  if (!has_enclosures && !tokens.peek().empty())
    file.fail("there are more rings than the header counts; correct the count");
  return map;
}

std::string format_poly(const std::vector<Shape>& shapes, bool with_enclosures) {
  std::string shells;
  std::string holes;
  std::size_t rings = 0;
  for (const Shape& shape : shapes) {
    for (const auto& ring : shape) {
      std::string& text = &ring == shape.data() ? shells : holes;
      text += fmt::to_string(ring.size());
      for (const Point point : ring) text += fmt::format(" {} {}", point.x, point.y);
      text += '\n';
      ++rings;
    }
  }
  const std::string header = with_enclosures ? fmt::format("polygon 1\n{} {}\n", shapes.size(), rings - shapes.size())
                                             : fmt::format("poly\n1\n{}\n", rings);
  return header + shells + holes;
}

}  // namespace navbench
