#pragma once

#include "core/base/spare_ids.hpp"
#include "core/navmesh/editable_cdt.hpp"
#include "core/navmesh/lattice.hpp"
#include "core/navmesh/local_walls.hpp"
#include "core/navmesh/mesh.hpp"

namespace navbench {

// What an edit did to a mesh.
struct MeshChange {
  std::vector<TriangleId> removed;  // their ids may be among the added
  std::vector<TriangleId> added;
  // Each corner of an added triangle is a new vertex, also for the older triangles that share it.
  std::vector<VertexId> new_vertices;
  bool has_more_ids = false;
};

// Keeps the mesh of a grid in step with it. Walls are taken out of and put into a triangulation of the whole map, and
// those of the changed triangles that can be walked are copied to the mesh.
//
// The mesh has spare ids, whose triangles have no area and three walls.
class MeshEditor {
 public:
  // Replaces the mesh's content. Each bottleneck that is narrower than `gap` cells is an edge.
  MeshEditor(const GridMap& map, Mesh& mesh, const Lattice& lattice, double gap);

  // None outside the walkable space.
  TriangleId locate(LatticePoint point) const {
    const TriangleId found = cdt_.locate(point);
    return found == kNo<TriangleId> ? found : copy_of_[found];
  }

  void before_change(CellBox edited) { list_walls_near(map_, edited, gap_, old_walls_); }
  const MeshChange& repair(CellBox edited);
  const MeshChange& last_change() const { return change_; }

  std::size_t bytes() const { return cdt_.bytes() + bytes_of(copy_of_); }

 private:
  using Segments = std::vector<EditableCdt::Segment>;

  // On the lattice.
  const Segments& difference(const std::vector<GridWall>& walls, const std::vector<GridWall>& others,
                             Segments& result) const;
  EditableCdt triangulate_all();
  bool is_walkable(TriangleId original) const;
  void copy_touched();
  void remove_triangle(TriangleId triangle);
  void add_triangles();
  void add_sector(EdgeId edge, LatticePoint point);

  const GridMap& map_;
  Mesh& mesh_;
  int scale_;  // lattice units to a cell
  double gap_;

  // Of the change at hand.
  std::vector<GridWall> old_walls_;
  std::vector<GridWall> new_walls_;
  Segments removed_walls_;
  Segments added_walls_;
  std::vector<TriangleId> originals_;  // of the added triangles
  MeshChange change_;

  EditableCdt cdt_;
  IdVector<TriangleId, TriangleId> copy_of_;  // by the triangles of that; none in an obstacle
  SpareIds<TriangleId> spare_triangles_{0};
  SpareIds<VertexId> spare_vertices_{1};
};

}  // namespace navbench
