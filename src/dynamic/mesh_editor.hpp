#pragma once

#include <unordered_map>
#include <unordered_set>

#include "dynamic/relabeller.hpp"
#include "mesh/cgal/editable_cdt.hpp"
#include "mesh/nav_mesh.hpp"

namespace navbench {

// Keeps the mesh of a grid in step with it, after Kallmann, Bieri and Thalmann (2003): walls are taken out of and put
// into CGAL's triangulation, and the flat mesh is repaired where the two then differ.
//
// The mesh serves discs of one radius. It has spare ids, whose triangles have no area and three walls.
class MeshEditor {
 public:
  // Replaces the mesh's content.
  MeshEditor(const GridMap& map, NavMesh& nav, double radius);

  // Call these round each change of the grid. The second is true where there are now more ids than before.
  void before_change(CellBox box);
  bool after_change(CellBox box);

 private:
  using Triangle = EditableCdt::Triangle;
  struct Passages;

  static std::uint64_t key_of(const Segment& edge);
  Segment ends_of(EdgeId edge) const;
  Triangle flat_left_of(EdgeId edge) const;
  std::optional<Triangle> walkable_left_of(const Segment& edge) const;

  void find_differences(std::vector<Segment> pending);
  void remove_triangle(TriangleId triangle);
  void add_triangles();
  void add_sector(EdgeId edge, LatticePoint point);
  void file_in_locator(TriangleId triangle, bool present);
  void add_spare_triangles(std::size_t wanted);
  void add_spare_vertices();

  const GridMap& map_;
  NavMesh& nav_;
  Mesh& mesh_;
  double gap_;    // in cells
  double width_;  // in lattice units, as is all else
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
  std::vector<std::pair<std::uint32_t, TriangleId>> overlaps_;
  std::vector<TriangleId> square_;
};

}  // namespace navbench
