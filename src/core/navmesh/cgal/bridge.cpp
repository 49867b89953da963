#include "core/navmesh/cgal/bridge.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

#include "core/navmesh/cgal/editable_cdt.hpp"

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

struct EditableCdt::State {
  static std::uint64_t key_of(LatticePoint point) { return std::bit_cast<std::uint64_t>(point); }
  static std::uint64_t block_of(LatticePoint point) { return key_of({point.x / 64, point.y / 64}); }

  Cdt::Vertex_handle find(LatticePoint point) const {
    const auto found = vertices.find(key_of(point));
    return found == vertices.end() ? nullptr : found->second;
  }

  // The walk to a new point starts at the last that was inserted near it.
  Cdt::Vertex_handle insert(LatticePoint point) {
    if (const Cdt::Vertex_handle known = find(point); known != nullptr) return known;
    const Cdt::Vertex_handle near = find(std::exchange(last_in_block[block_of(point)], point));
    const Cdt::Vertex_handle vertex = cdt.insert({point.x, point.y}, near == nullptr ? nullptr : near->face());
    vertex->info() = 0;
    return vertices[key_of(point)] = vertex;
  }

  Cdt cdt;  // a vertex's info counts the walls that end there
  std::unordered_map<std::uint64_t, Cdt::Vertex_handle> vertices;
  std::unordered_map<std::uint64_t, LatticePoint> last_in_block;
};

EditableCdt::EditableCdt(LatticePoint extent) : state_(std::make_unique<State>()) {
  for (const int x : {-1, extent.x + 1}) {
    for (const int y : {-1, extent.y + 1}) state_->insert({x, y});
  }
}

EditableCdt::~EditableCdt() = default;

void EditableCdt::replace_walls(std::span<const Segment> removed, std::span<const Segment> added) {
  Cdt& cdt = state_->cdt;
  if (added.size() > state_->vertices.bucket_count()) state_->vertices.reserve(2 * added.size());
  for (const auto& [from, to] : removed) {
    Cdt::Face_handle face;
    int opposite = 0;
    cdt.is_edge(state_->find(from), state_->find(to), face, opposite);
    cdt.remove_constrained_edge(face, opposite);
  }
  for (const Segment& wall : added) {
    for (const LatticePoint end : wall) ++state_->insert(end)->info();
  }

  // Before the new walls go in, as those may run through the ends of old ones.
  for (const Segment& wall : removed) {
    for (const LatticePoint end : wall) {
      if (--state_->find(end)->info() == 0) cdt.remove(state_->vertices.extract(State::key_of(end)).mapped());
    }
  }
  for (const auto& [from, to] : added) cdt.insert_constraint(state_->find(from), state_->find(to));
}

std::optional<EditableCdt::Triangle> EditableCdt::left_of(const Segment& edge) const {
  const Cdt::Vertex_handle from = state_->find(edge[0]);
  const Cdt::Vertex_handle to = state_->find(edge[1]);
  Cdt::Face_handle face;
  int opposite = 0;
  if (from == nullptr || to == nullptr || !state_->cdt.is_edge(from, to, face, opposite)) return std::nullopt;
  if (face->vertex(Cdt::ccw(opposite)) != from) face = face->neighbor(opposite);
  const int first = face->index(from);
  const Kernel::Point_2& apex = face->vertex(Cdt::cw(first))->point();
  return Triangle{
      {edge[0], edge[1], rounded({apex.x(), apex.y()})},
      {face->is_constrained(Cdt::cw(first)), face->is_constrained(first), face->is_constrained(Cdt::ccw(first))}};
}

}  // namespace navbench
