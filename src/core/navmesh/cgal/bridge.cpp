#include "core/navmesh/cgal/bridge.hpp"

#include <numeric>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

namespace navbench {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using VertexBase = CGAL::Triangulation_vertex_base_with_info_2<std::uint32_t, Kernel>;
using FaceBase =
    CGAL::Constrained_triangulation_face_base_2<Kernel,
                                                CGAL::Triangulation_face_base_with_info_2<std::uint32_t, Kernel>>;
using Cdt =
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, CGAL::Triangulation_data_structure_2<VertexBase, FaceBase>,
                                               CGAL::No_constraint_intersection_requiring_constructions_tag>;

// In spatial order, each insertion starts next to where it ends.
std::vector<Cdt::Vertex_handle> insert_points(Cdt& cdt, const std::vector<LatticePoint>& lattice_points) {
  std::vector<Kernel::Point_2> points;
  points.reserve(lattice_points.size());
  for (const LatticePoint point : lattice_points) points.emplace_back(point.x, point.y);
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  using Traits = CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::Pointer_property_map<Kernel::Point_2>::type>;
  CGAL::spatial_sort(order.begin(), order.end(), Traits(CGAL::make_property_map(points)));

  std::vector<Cdt::Vertex_handle> vertices(points.size());
  Cdt::Face_handle hint;
  for (const std::size_t i : order) {
    vertices[i] = cdt.insert(points[i], hint);
    vertices[i]->info() = static_cast<std::uint32_t>(i);
    hint = vertices[i]->face();
  }
  return vertices;
}

}  // namespace

std::vector<Face> triangulate(const Walls& walls) {
  Cdt cdt;
  const auto vertices = insert_points(cdt, walls.points);
  if (cdt.dimension() < 2) return {};
  for (const auto [from, to] : walls.segments) cdt.insert_constraint(vertices[from], vertices[to]);

  std::uint32_t count = 0;
  for (const Cdt::Face_handle face : cdt.finite_face_handles()) face->info() = count++;

  std::vector<Face> faces(count);
  for (const Cdt::Face_handle face : cdt.finite_face_handles()) {
    for (int side = 0; side < 3; ++side) {
      // CGAL names an edge by the vertex opposite it, and the neighbour has its own name for it.
      const int opposite = Cdt::cw(side);
      const Cdt::Face_handle neighbour = face->neighbor(opposite);
      Face& copy = faces[face->info()];
      copy.corners[side] = face->vertex(side)->info();
      copy.twins[side] =
          cdt.is_infinite(neighbour) ? Face::kOutside : 3 * neighbour->info() + Cdt::ccw(neighbour->index(face));
      copy.is_wall[side] = face->is_constrained(opposite);
    }
  }
  return faces;
}

}  // namespace navbench
