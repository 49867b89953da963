#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/ids.hpp"
#include "core/geometry/half_edges.hpp"
#include "core/geometry/point.hpp"

namespace navbench {

enum class VertexId : std::uint32_t {};

// Whether the sector that runs counter-clockwise from one wall to the other is wider than a half-turn.
inline bool is_reflex(LatticePoint opens, LatticePoint closes) {
  return cross(opens, closes) < 0 || (cross(opens, closes) == 0 && dot(opens, closes) > 0);
}

// The walkable space as triangles on a lattice. Every vertex lies on a wall, and stands for one free sector round its
// point, so pinches and thin walls are no special cases.
class Mesh {
 public:
  struct Vertex {
    LatticePoint point;
    EdgeId wall_out = kNo<EdgeId>;  // the sector opens counter-clockwise from this wall
    bool is_corner = false;         // wider than a half-turn: shortest paths bend only here
  };
  struct HalfEdge {
    VertexId origin = kNo<VertexId>;
    EdgeId twin = kNo<EdgeId>;  // none at a wall
  };

  Mesh(IdVector<VertexId, Vertex> vertices, IdVector<EdgeId, HalfEdge> edges)
      : vertices_(std::move(vertices)), edges_(std::move(edges)) {}

  IdRange<VertexId> vertices() const { return vertices_.ids(); }
  IdRange<EdgeId> edges() const { return edges_.ids(); }
  IdRange<TriangleId> triangles() const { return {0, triangle_count()}; }
  std::size_t vertex_count() const { return vertices_.size(); }
  std::size_t edge_count() const { return edges_.size(); }
  std::size_t triangle_count() const { return edges_.size() / 3; }
  std::size_t bytes() const { return bytes_of(vertices_, edges_); }

  LatticePoint point(VertexId vertex) const { return vertices_[vertex].point; }
  bool is_corner(VertexId vertex) const { return vertices_[vertex].is_corner; }
  EdgeId wall_out(VertexId vertex) const { return vertices_[vertex].wall_out; }
  EdgeId wall_in(VertexId vertex) const;

  VertexId origin(EdgeId edge) const { return edges_[edge].origin; }
  VertexId tip(EdgeId edge) const { return origin(next(edge)); }
  LatticePoint origin_point(EdgeId edge) const { return point(origin(edge)); }
  LatticePoint tip_point(EdgeId edge) const { return point(tip(edge)); }
  EdgeId twin(EdgeId edge) const { return edges_[edge].twin; }
  bool is_wall(EdgeId edge) const { return twin(edge) == kNo<EdgeId>; }
  double length(EdgeId edge) const { return distance(origin_point(edge), tip_point(edge)); }

  // Counter-clockwise from its wall.
  template <class Visit>
  void for_each_edge_from(VertexId vertex, Visit visit) const {
    for (EdgeId edge = wall_out(vertex); edge != kNo<EdgeId>; edge = twin(previous(edge))) visit(edge);
  }

  // For pictures.
  std::vector<Point> corners(TriangleId triangle, double scale = 1) const {
    std::vector<Point> points;
    for (const EdgeId edge : edges_of(triangle)) points.push_back(real(origin_point(edge)) * (1 / scale));
    return points;
  }

  // Adds a vertex on the wall, or just behind it, and flips edges until the mesh is constrained Delaunay again.
  VertexId split_wall(EdgeId wall, LatticePoint at);

  // For whoever owns a mesh and repairs it in place. New triangles have no area, and all their corners at `unused`.
  bool is_spare(TriangleId triangle) const { return origin(first_edge(triangle)) == tip(first_edge(triangle)); }
  Vertex& edit(VertexId vertex) { return vertices_[vertex]; }
  HalfEdge& edit(EdgeId edge) { return edges_[edge]; }
  void resize_vertices(std::size_t count) { vertices_.resize(count); }
  void resize_triangles(std::size_t count, VertexId unused) { edges_.resize(3 * count, {unused}); }

 private:
  void set_edge(EdgeId edge, HalfEdge value);
  void restore_delaunay(EdgeId facing_new_vertex);

  IdVector<VertexId, Vertex> vertices_;
  IdVector<EdgeId, HalfEdge> edges_;
};

}  // namespace navbench
