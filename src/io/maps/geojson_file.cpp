#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/maps/polygon_files.hpp"
#include "io/maps/tokens.hpp"
#include "io/text/json_file.hpp"

namespace navbench {
namespace {

class GeoJsonReader {
  using Json = nlohmann::ordered_json;

 public:
  explicit GeoJsonReader(TextFile&& file) : map_{file.name()} {
    // Counted before any memory is spent: a point has two or three values.
    constexpr std::size_t kMaxValuesPerVertex = 3;
    const std::size_t brackets = std::ranges::count(file.text(), '[') + std::ranges::count(file.text(), '{');
    require_few_vertices(file,
                         std::max<std::size_t>(brackets, std::ranges::count(file.text(), ',') / kMaxValuesPerVertex));

    // Each ring gets the line on which it starts as a last element.
    std::vector<std::size_t> opened_on;
    read_object(parse_json(file, [&](int, Json::parse_event_t event, Json& parsed, std::size_t line) {
      if (event == Json::parse_event_t::array_start) opened_on.push_back(line);
      if (event != Json::parse_event_t::array_end) return true;
      if (is_ring(parsed)) parsed.push_back(opened_on.back());
      opened_on.pop_back();
      return true;
    }));
  }

  PolygonMap take() { return std::move(map_); }

 private:
  static bool is_ring(const Json& json) {
    return json.is_array() && !json.empty() && json[0].is_array() && !json[0].empty() && json[0][0].is_primitive();
  }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(map_.file, line_, cause); }

  const Json& list_in(const Json& object, const std::string& key) const {
    if (!object.contains(key) || !object[key].is_array())
      fail(fmt::format("a {} needs a list '{}'", object["type"].get<std::string>(), key));
    return object[key];
  }

  void read_object(const Json& object) {
    if (!object.contains("type") || !object["type"].is_string()) fail("expected a GeoJSON object, which has a 'type'");
    const std::string type = object["type"];
    if (type == "Polygon") {
      read_polygon(list_in(object, "coordinates"));
    } else if (type == "MultiPolygon") {
      for (const Json& polygon : list_in(object, "coordinates")) read_polygon(polygon);
    } else if (type == "FeatureCollection" || type == "GeometryCollection") {
      for (const Json& member : list_in(object, type == "FeatureCollection" ? "features" : "geometries"))
        read_object(member);
    } else if (type == "Feature") {
      if (object.contains("geometry") && !object["geometry"].is_null()) read_object(object["geometry"]);
    } else if (type != "Point" && type != "MultiPoint") {
      // A point marks a place, but a line might be meant as a wall.
      fail(fmt::format("{} is no walkable area; keep only polygons and multipolygons", quote(type)));
    }
  }

  void read_polygon(const Json& rings) {
    const std::size_t shell = map_.rings.size();
    for (const Json& ring : rings) {
      if (!is_ring(ring))
        fail(fmt::format("ring {} is not a list of points such as [[0, 0], [1, 0], [0, 1]]", map_.rings.size() + 1));
      line_ = ring.back();
      map_.rings.push_back({{}, map_.rings.size() > shell, shell, line_});
      for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
        const Json& point = ring[i];
        if (!point.is_array() || point.size() < 2 || !point[0].is_number() || !point[1].is_number()) {
          fail(fmt::format("point {} of ring {} is not a pair of numbers", i + 1, map_.rings.size()));
        }
        map_.rings.back().points.push_back({point[0], point[1]});
      }
    }
  }

  PolygonMap map_;
  std::size_t line_ = 1;
};

}  // namespace

PolygonMap read_geojson(TextFile file) { return GeoJsonReader(std::move(file)).take(); }

std::string format_geojson(const std::vector<Shape>& shapes) {
  nlohmann::ordered_json geometry{{"type", "MultiPolygon"}};
  for (const Shape& shape : shapes) {
    auto& polygon = geometry["coordinates"].emplace_back();
    for (const auto& ring : shape) {
      auto& points = polygon.emplace_back();
      for (const Point point : ring) points.push_back({point.x, point.y});
      points.push_back({ring.front().x, ring.front().y});
    }
  }
  return geometry.dump() + '\n';
}

}  // namespace navbench
