// Polyanya's .mesh, versions 1 to 3.

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/maps/polygon_files.hpp"
#include "io/maps/tokens.hpp"

namespace navbench {
namespace {

constexpr std::int64_t kNoNeighbour = -1;

// With ids from 0, and neighbour i across the edge from vertex i to vertex i + 1.
struct MeshPolygon {
  bool walkable = true;
  std::vector<std::int64_t> vertices;
  std::vector<std::int64_t> neighbours;
  std::size_t line = 0;

  std::pair<std::int64_t, std::int64_t> edge(std::size_t i) const {
    return {vertices[i], vertices[(i + 1) % vertices.size()]};
  }
};

MeshPolygon read_mesh_polygon(Tokens& tokens, int version, std::int64_t vertex_count, std::int64_t polygon_count) {
  const int base = version == 3 ? 1 : 0;
  MeshPolygon polygon;
  if (version == 3) polygon.walkable = tokens.integer("a polygon's walkable flag", 0, 1) == 1;
  const std::int64_t size = tokens.integer("a polygon's vertex count", 3, std::max<std::int64_t>(vertex_count, 3) * 2);
  polygon.line = tokens.file().line_number();
  for (std::int64_t i = 0; i < size; ++i)
    polygon.vertices.push_back(tokens.integer("a vertex id", base, vertex_count - 1 + base) - base);
  for (std::int64_t i = 0; i < size; ++i) {
    const std::int64_t code =
        tokens.integer("a neighbour", version == 3 ? -polygon_count : -1, polygon_count - 1 + base);
    polygon.neighbours.push_back(std::max(code - base, kNoNeighbour));
  }
  if (version > 1) std::rotate(polygon.neighbours.begin(), polygon.neighbours.begin() + 1, polygon.neighbours.end());
  return polygon;
}

// Winding is settled for each connected part as a whole: a sliver's own area may have the wrong sign.
class WallCollector {
 public:
  WallCollector(const std::vector<Point>& points, const std::vector<MeshPolygon>& polygons, PolygonMap& map)
      : points_(points), polygons_(polygons), map_(map), winding_(polygons.size()) {}

  void collect_from(std::size_t seed) {
    if (!polygons_[seed].walkable || winding_[seed] != 0) return;
    const std::size_t first_wall = map_.walls.size();
    const Point anchor = points_[polygons_[seed].vertices[0]];
    winding_[seed] = 1;
    for (pending_.assign(1, seed); !pending_.empty();) {
      const std::size_t id = pending_.back();
      pending_.pop_back();
      for (std::size_t i = 0; i < polygons_[id].vertices.size(); ++i) {
        if (joins_neighbour(id, i)) continue;
        const auto [from, to] = polygons_[id].edge(i);
        add_wall(points_[winding_[id] > 0 ? from : to], points_[winding_[id] > 0 ? to : from], polygons_[id].line);
      }
    }
    refuse_loose_ends();
    double area = 0;
    for (std::size_t i = first_wall; i < map_.walls.size(); ++i)
      area += cross(map_.walls[i][0] - anchor, map_.walls[i][1] - anchor);
    for (std::size_t i = first_wall; area < 0 && i < map_.walls.size(); ++i)
      std::swap(map_.walls[i][0], map_.walls[i][1]);
  }

 private:
  struct LooseEnd {
    int leaving = 0;  // less the walls that arrive
    std::size_t line = 0;
  };

  void add_wall(Point from, Point to, std::size_t line) {
    map_.walls.push_back({from, to});
    for (const auto& [point, leaving] : {std::pair(from, 1), std::pair(to, -1)}) {
      const auto end = loose_ends_.try_emplace({point.x, point.y}, LooseEnd{0, line}).first;
      if ((end->second.leaving += leaving) == 0) loose_ends_.erase(end);
    }
  }

  // Only walls that form closed loops have an inside.
  void refuse_loose_ends() const {
    if (loose_ends_.empty()) return;
    const auto& [point, end] = *loose_ends_.begin();
    throw InputError(map_.file, end.line,
                     fmt::format("the walls do not close at ({}, {}); check the neighbours of the polygons there",
                                 point.first, point.second));
  }

  // An edge is open only where both polygons are walkable and say so.
  bool joins_neighbour(std::size_t id, std::size_t side) {
    const std::int64_t other = polygons_[id].neighbours[side];
    if (other == kNoNeighbour || !polygons_[other].walkable) return false;
    const auto [from, to] = polygons_[id].edge(side);
    for (std::size_t i = 0; i < polygons_[other].vertices.size(); ++i) {
      const auto [other_from, other_to] = polygons_[other].edge(i);
      const bool opposed = points_[other_from] == points_[to] && points_[other_to] == points_[from];
      if (!opposed && (points_[other_from] != points_[from] || points_[other_to] != points_[to])) continue;
      if (polygons_[other].neighbours[i] != static_cast<std::int64_t>(id)) return false;
      if (winding_[other] == 0) {
        winding_[other] = opposed ? winding_[id] : -winding_[id];
        pending_.push_back(other);
      }
      return true;
    }
    throw InputError(map_.file, polygons_[id].line,
                     fmt::format("the neighbour across the edge from ({}, {}) to ({}, {}) has no such edge; check the "
                                 "file's version, which sets the order of neighbours",
                                 points_[from].x, points_[from].y, points_[to].x, points_[to].y));
  }

  const std::vector<Point>& points_;
  const std::vector<MeshPolygon>& polygons_;
  PolygonMap& map_;
  std::vector<int> winding_;
  std::vector<std::size_t> pending_;
  std::map<std::pair<double, double>, LooseEnd> loose_ends_;
};

}  // namespace

PolygonMap read_mesh(TextFile file) {
  Tokens tokens(file);
  tokens.expect("mesh");
  const auto version = static_cast<int>(tokens.integer("the version", 1, 3));
  const std::size_t vertex_count = tokens.count("the vertex count");
  const std::size_t polygon_count = tokens.count("the polygon count", 2);
  std::vector<Point> points;
  while (points.size() < vertex_count) {
    points.push_back(tokens.point());
    for (std::size_t around = version == 3 ? 0 : tokens.count("a vertex's polygon count"); around > 0; --around) {
      tokens.integer("a polygon id", -1, static_cast<std::int64_t>(polygon_count) - 1);
    }
  }
  std::vector<MeshPolygon> polygons;
  while (polygons.size() < polygon_count)
    polygons.push_back(read_mesh_polygon(tokens, version, std::ssize(points), polygon_count));
  if (!tokens.peek().empty()) file.fail("there is more than the header counts; correct the counts");

  PolygonMap map{file.name(), PolygonMap::Rule::walls};
  WallCollector collector(points, polygons, map);
  for (std::size_t id = 0; id < polygons.size(); ++id) collector.collect_from(id);
  return map;
}

std::string format_mesh(const TriangleList& mesh, int version) {
  std::string text = fmt::format("mesh\n{}\n{} {}\n", version, mesh.points.size(), mesh.triangles.size());
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    text += fmt::format("{} {}", mesh.points[i].x, mesh.points[i].y);
    text += version == 3 ? "\n" : fmt::format(" {} {}\n", mesh.fans[i].size(), fmt::join(mesh.fans[i], " "));
  }
  for (auto [corners, neighbours] : mesh.triangles) {
    if (version > 1) std::rotate(neighbours.begin(), neighbours.end() - 1, neighbours.end());
    for (std::size_t i = 0; version == 3 && i < 3; ++i) {
      ++corners[i];
      ++neighbours[i];
    }
    text += fmt::format("{}3 {} {}\n", version == 3 ? "1 " : "", fmt::join(corners, " "), fmt::join(neighbours, " "));
  }
  return text;
}

}  // namespace navbench
