#include "navmesh/nav_mesh.hpp"

#include <algorithm>

#include "navmesh/bottlenecks.hpp"
#include "navmesh/triangulation.hpp"

namespace navbench {

NavMesh::NavMesh(World& world)
    : lattice_(world.index<Triangulation>().lattice),
      mesh_(with_bottlenecks_as_edges(world.index<Triangulation>().mesh)),
      locator_(mesh_),
      widths_(mesh_.edge_count()),
      merges_(mesh_.triangle_count()) {
  for (const EdgeId edge : mesh_.edges()) widths_[edge] = mesh_.is_wall(edge) ? -1 : mesh_.length(edge);
  merge_by_width();
}

void NavMesh::merge_by_width() {
  std::vector<std::pair<double, EdgeId>> portals;
  for (const EdgeId edge : mesh_.edges()) {
    if (!mesh_.is_wall(edge) && edge < mesh_.twin(edge)) portals.emplace_back(widths_[edge], edge);
  }
  std::ranges::sort(portals, std::greater(), &std::pair<double, EdgeId>::first);
  IdVector<TriangleId, std::uint32_t> sizes(mesh_.triangle_count(), 1);
  for (const auto& [width, edge] : portals) {
    TriangleId smaller = leader(triangle_of(edge), 0);
    TriangleId larger = leader(triangle_of(mesh_.twin(edge)), 0);
    if (smaller == larger) continue;
    if (sizes[smaller] > sizes[larger]) std::swap(smaller, larger);
    merges_[smaller] = {width, larger};
    sizes[larger] += sizes[smaller];
  }
}

IndexSize NavMesh::size() const {
  return {mesh_.bytes() + locator_.bytes() + bytes_of(widths_, merges_),
          {{"vertices", mesh_.vertex_count()}, {"triangles", mesh_.triangle_count()}}};
}

}  // namespace navbench
