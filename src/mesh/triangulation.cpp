#include "mesh/triangulation.hpp"

#include "mesh/cgal/bridge.hpp"

namespace navbench {
namespace {

// No wall crosses a face, so any cell inside it speaks for all of it.
bool is_walkable(const Face& face, const Walls& walls, const GridMap& map) {
  Cell sum;
  for (const std::uint32_t corner : face.corners)
    sum = {sum.x + walls.points[corner].x, sum.y + walls.points[corner].y};
  return map.walkable(Cell{sum.x / 3, sum.y / 3});
}

Mesh build_mesh(const Walls& walls, const GridMap& map, const Lattice& lattice) {
  const std::vector<Face> faces = triangulate(walls);
  std::vector<std::uint32_t> kept;
  std::vector<std::uint32_t> triangle_of_face(faces.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    triangle_of_face[face] = static_cast<std::uint32_t>(kept.size());
    if (is_walkable(faces[face], walls, map)) kept.push_back(face);
  }

  IdVector<EdgeId, Mesh::HalfEdge> edges(3 * kept.size());
  const auto origin_point = [&](EdgeId edge) {
    return lattice.nearest(real(walls.points[faces[kept[number(edge) / 3]].corners[number(edge) % 3]])).value();
  };
  for (const EdgeId edge : edges.ids()) {
    const std::uint32_t twin = faces[kept[number(edge) / 3]].twins[number(edge) % 3];
    if (twin != Face::kWall) edges[edge].twin = static_cast<EdgeId>(3 * triangle_of_face[twin / 3] + twin % 3);
  }

  // Each wall begins one sector: turn round its origin until the next wall.
  IdVector<VertexId, Mesh::Vertex> vertices;
  for (const EdgeId wall : edges.ids()) {
    if (edges[wall].twin != kNo<EdgeId>) continue;
    EdgeId last = wall;
    for (EdgeId edge = wall; edge != kNo<EdgeId>; edge = edges[previous(edge)].twin) {
      edges[edge].origin = vertices.next_id();
      last = edge;
    }
    const LatticePoint point = origin_point(wall);
    const LatticePoint opens = origin_point(next(wall)) - point;
    const LatticePoint closes = origin_point(previous(last)) - point;
    vertices.add({point, wall, cross(opens, closes) < 0 || (cross(opens, closes) == 0 && dot(opens, closes) > 0)});
  }
  return {std::move(vertices), std::move(edges)};
}

}  // namespace

Triangulation::Triangulation(World& world)
    : mesh(build_mesh(world.index<TracedWalls>().walls, world.grid(), lattice)) {}

}  // namespace navbench
