#include "core/navmesh/convex_mesh.hpp"

#include <algorithm>

#include "core/navmesh/convex_builder.hpp"

namespace navbench {

ConvexMesh::ConvexMesh(World& world)
    : lattice_(world.index<Triangulation>().lattice),
      triangles_(world.index<Triangulation>().mesh),
      locator_(world, triangles_) {
  Builder(*this).build_all();
}

void ConvexMesh::Builder::build_all() {
  result_.polygon_of_.assign(mesh_.triangle_count(), kNo<PolygonId>);
  merge(live_triangles());
  number_all();
}

void ConvexMesh::Builder::number_all() {
  result_.sides_.clear();
  result_.origins_.clear();
  result_.polygons_.clear();
  result_.polygon_of_.assign(mesh_.triangle_count(), kNo<PolygonId>);
  edge_of_.clear();
  side_of_.assign(mesh_.edge_count(), kNo<SideId>);
  const std::vector<TriangleId> triangles = live_triangles();
  for (const TriangleId triangle : triangles) {
    for (const EdgeId edge : edges_of(triangle)) {
      if (mesh_.is_wall(edge) && side_of_[edge] == kNo<SideId>) number_component(edge);
    }
  }
  link(triangles, {});
}

std::vector<TriangleId> ConvexMesh::Builder::live_triangles() const {
  std::vector<TriangleId> triangles;
  triangles.reserve(mesh_.triangle_count());
  for (const TriangleId triangle : mesh_.triangles()) {
    if (!mesh_.is_spare(triangle)) triangles.push_back(triangle);
  }
  return triangles;
}

void ConvexMesh::Builder::build_some(std::span<const TriangleId> triangles) {
  const SideId first_new_side = result_.sides_.next_id();
  result_.polygons_.pop_back();
  merge(triangles);
  for (const TriangleId triangle : triangles) {
    for (const EdgeId edge : edges_of(triangle)) {
      if (rings_[edge].next != kNo<EdgeId> && side_of_[edge] == kNo<SideId>) add_polygon(edge, UINT32_MAX);
    }
  }
  link(triangles, first_new_side);
}

// Hertel and Mehlhorn's method, longest edge first: short edges make the best doors.
void ConvexMesh::Builder::merge(std::span<const TriangleId> triangles) {
  rings_.resize(mesh_.edge_count());
  side_of_.resize(mesh_.edge_count());
  merged_into_.resize(mesh_.triangle_count());
  inner_.clear();
  for (const TriangleId triangle : triangles) {
    merged_into_[triangle] = triangle;
    for (const EdgeId edge : edges_of(triangle)) {
      rings_[edge] = {next(edge), previous(edge)};
      side_of_[edge] = kNo<SideId>;
      const EdgeId twin = mesh_.twin(edge);
      if (mesh_.is_wall(edge) || twin < edge || result_.polygon_of_[triangle_of(twin)] != kNo<PolygonId>) continue;
      const LatticePoint along = mesh_.tip_point(edge) - mesh_.origin_point(edge);
      inner_.emplace_back(-dot(along, along), edge);
    }
  }
  std::ranges::sort(inner_);
  for (const auto& [order, edge] : inner_) {
    const EdgeId twin = mesh_.twin(edge);
    if (!stays_convex(edge, twin) || !stays_convex(twin, edge)) continue;
    splice(edge, twin);
    splice(twin, edge);
    rings_[edge].next = rings_[twin].next = kNo<EdgeId>;
    merged_into_[leader(triangle_of(edge))] = leader(triangle_of(twin));
  }
}

bool ConvexMesh::Builder::stays_convex(EdgeId edge, EdgeId twin) const {
  return orientation(mesh_.origin_point(rings_[edge].previous), mesh_.origin_point(edge),
                     mesh_.tip_point(rings_[twin].next)) > 0;
}

void ConvexMesh::Builder::splice(EdgeId edge, EdgeId twin) {
  rings_[rings_[edge].previous].next = rings_[twin].next;
  rings_[rings_[twin].next].previous = rings_[edge].previous;
}

TriangleId ConvexMesh::Builder::leader(TriangleId triangle) {
  while (merged_into_[triangle] != triangle) triangle = merged_into_[triangle] = merged_into_[merged_into_[triangle]];
  return triangle;
}

// In depth-first order, whatever lies behind a bridge has consecutive numbers (Tarjan, 1974).
void ConvexMesh::Builder::number_component(EdgeId seed) {
  const auto component = static_cast<std::uint32_t>(result_.polygons_.size());
  std::vector<Visit> path{add_polygon(seed, component)};
  while (!path.empty()) {
    Visit& visit = path.back();
    if (visit.sides_left-- == 0) {
      const Visit done = visit;
      path.pop_back();
      if (!path.empty()) leave(done, path.back());
      continue;
    }
    visit.next_side = result_.sides_[visit.next_side].next;
    const EdgeId across = mesh_.twin(edge_of_[visit.next_side]);
    if (across == kNo<EdgeId>) continue;
    if (polygon_at(across) == kNo<PolygonId>) {
      path.push_back(add_polygon(across, component));
    } else {
      visit.lowest_reached = std::min(visit.lowest_reached, polygon_at(across));
    }
  }
}

// The visit will look at every side but the entry.
ConvexMesh::Builder::Visit ConvexMesh::Builder::add_polygon(EdgeId entry, std::uint32_t component) {
  const auto polygon = polygon_at(entry) = static_cast<PolygonId>(result_.polygons_.size());
  const SideId first = result_.sides_.next_id();
  result_.polygons_.push_back({number(first), component, polygon});
  EdgeId edge = entry;
  do {
    const VertexId vertex = mesh_.origin(edge);
    side_of_[edge] = edge_of_.add(edge);
    result_.origins_.push_back(vertex);
    result_.sides_.add({mesh_.point(vertex), mesh_.is_corner(vertex) ? vertex : kNo<VertexId>, edge_of_.next_id(),
                        kNo<SideId>, kNo<PolygonId>, 0, mesh_.is_wall(edge) ? 0 : UINT32_MAX});
    edge = rings_[edge].next;
  } while (edge != entry);
  result_.sides_.back().next = first;
  return {polygon, first, number(edge_of_.next_id()) - number(first) - 1, first, polygon};
}

void ConvexMesh::Builder::leave(const Visit& child, Visit& parent) {
  parent.lowest_reached = std::min(parent.lowest_reached, child.lowest_reached);
  if (child.lowest_reached < child.polygon) return;
  const std::uint32_t behind = static_cast<std::uint32_t>(result_.polygons_.size()) - number(child.polygon);
  Side& inward = result_.sides_[parent.next_side];
  Side& outward = result_.sides_[child.entry];
  inward.first_useful = number(child.polygon);
  inward.useful_count = behind;
  outward.first_useful = number(child.polygon) + behind;
  outward.useful_count = 0 - behind;
}

void ConvexMesh::Builder::link(std::span<const TriangleId> triangles, SideId first_new_side) {
  auto& polygon_of = result_.polygon_of_;
  result_.polygons_.push_back({static_cast<std::uint32_t>(result_.sides_.size())});
  for (const TriangleId triangle : triangles) polygon_of[triangle] = polygon_at(first_edge(triangle));
  for (const SideId id : IdRange<SideId>(number(first_new_side), result_.sides_.size())) {
    const EdgeId twin = mesh_.twin(edge_of_[id]);
    if (twin == kNo<EdgeId>) continue;
    Side& across = result_.sides_[result_.sides_[id].twin = side_of_[twin]];
    result_.sides_[id].beyond = polygon_of[triangle_of(twin)];
    across.twin = id;
    across.beyond = polygon_of[triangle_of(edge_of_[id])];
  }
}

}  // namespace navbench
