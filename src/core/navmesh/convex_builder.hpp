#pragma once

#include "core/navmesh/convex_mesh.hpp"

namespace navbench {

// Merges triangles into the polygons of a convex mesh: all of them, or some that have lost theirs.
class ConvexMesh::Builder {
 public:
  explicit Builder(ConvexMesh& result) : result_(result), mesh_(result.triangles()) {}

  void build_all();
  // Appends polygons for these triangles, which have none. All their sides lead anywhere, unless they are walls.
  void build_some(std::span<const TriangleId> triangles);

  // Joins these triangles, which have no polygon, to one another. The next number_all() gives them polygons.
  void merge(std::span<const TriangleId> triangles);
  // Lays all polygons out again in depth-first order, and finds the bridges.
  void number_all();

  // None for an edge inside a polygon.
  SideId side_of(EdgeId edge) const { return side_of_[edge]; }

 private:
  struct Ring {
    EdgeId next;
    EdgeId previous;
  };

  // A polygon on the depth-first path.
  struct Visit {
    PolygonId polygon;
    SideId entry;
    std::uint32_t sides_left;
    SideId next_side;
    PolygonId lowest_reached;
  };

  std::vector<TriangleId> live_triangles() const;
  bool stays_convex(EdgeId edge, EdgeId twin) const;
  void splice(EdgeId edge, EdgeId twin);
  TriangleId leader(TriangleId triangle);
  PolygonId& polygon_at(EdgeId edge) { return result_.polygon_of_[leader(triangle_of(edge))]; }

  void number_component(EdgeId seed);
  Visit add_polygon(EdgeId entry, std::uint32_t component);
  void leave(const Visit& child, Visit& parent);
  void link(std::span<const TriangleId> triangles, SideId first_new_side);

  ConvexMesh& result_;
  const Mesh& mesh_;
  IdVector<EdgeId, Ring> rings_;  // the next is none for an edge that merging has removed
  IdVector<TriangleId, TriangleId> merged_into_;
  IdVector<EdgeId, SideId> side_of_;
  IdVector<SideId, EdgeId> edge_of_;
  std::vector<std::pair<std::int64_t, EdgeId>> inner_;
};

}  // namespace navbench
