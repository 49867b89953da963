#pragma once

#include <unordered_map>
#include <unordered_set>

#include "core/navmesh/cgal/editable_cdt.hpp"
#include "core/navmesh/nav_mesh.hpp"
#include "core/search/relabeller.hpp"

namespace navbench {

// Keeps the mesh of a grid in step with it, after Kallmann, Bieri and Thalmann (2003): walls are taken out of and put
// into CGAL's triangulation, and the flat mesh is repaired where the two then differ.
//
// The mesh serves discs of one radius. It has spare ids, whose triangles have no area and three walls.
class NavMesh::Updater final : public IndexUpdater {
 public:
  // Replaces the mesh's content.
  Updater(const GridMap& map, NavMesh& nav, double radius);

  void before_change(CellBox box) override;
  bool update(const GridChange& change) override { return repair(change.edited); }

 private:
  using Triangle = EditableCdt::Triangle;
  struct Passages;

  static std::uint64_t key_of(const Segment& edge);
  LatticePoint in_half_cells(LatticePoint point) const { return {point.x / steps_, point.y / steps_}; }
  LatticePoint on_lattice(LatticePoint point) const { return {point.x * steps_, point.y * steps_}; }
  Segment ends_of(EdgeId edge) const;
  Triangle flat_left_of(EdgeId edge) const;
  std::optional<Triangle> walkable_left_of(const Segment& edge) const;

  bool repair(CellBox box);
  void find_differences(std::vector<Segment> pending);
  void remove_triangle(TriangleId triangle);
  void add_triangles();
  void add_sector(EdgeId edge, LatticePoint point);

  void add_spare_triangles(std::size_t wanted);
  void add_spare_vertices();

  const GridMap& map_;
  NavMesh& nav_;
  Mesh& mesh_;
  double gap_;    // in cells
  double width_;  // in lattice units
  int steps_;     // of the lattice to a half cell, in which all is measured but the flat mesh
  EditableCdt cdt_;
  std::unordered_map<std::uint64_t, EdgeId> edges_;  // of the flat mesh, by their ends
  std::vector<TriangleId> spare_triangles_;
  std::vector<VertexId> spare_vertices_;
  Relabeller<TriangleId> relabeller_{0};

  // Of the change at hand.
  std::vector<Segment> old_walls_;
  std::vector<TriangleId> outdated_;
  std::vector<Triangle> missing_;
  std::vector<VertexId> new_vertices_;
};

}  // namespace navbench
