#include "lab/tasks/convert/shapes.hpp"

#include <algorithm>
#include <map>

#include "core/navmesh/convex_mesh.hpp"

namespace navbench {
namespace {

using LatticeRing = std::vector<LatticePoint>;

// Follows the walls, and cuts off a ring at each return to a point: other programs refuse rings that touch themselves.
void follow_walls(const Mesh& mesh, VertexId first, std::vector<bool>& done, std::vector<LatticeRing>& rings) {
  LatticeRing trail;
  std::map<LatticePoint, std::size_t> position;
  for (VertexId vertex = first;; vertex = mesh.tip(mesh.wall_out(vertex))) {
    const auto [earlier, is_new] = position.try_emplace(mesh.point(vertex), trail.size());
    if (is_new) {
      trail.push_back(mesh.point(vertex));
    } else {
      rings.emplace_back(trail.begin() + static_cast<std::ptrdiff_t>(earlier->second), trail.end());
      for (; trail.back() != mesh.point(vertex); trail.pop_back()) position.erase(trail.back());
    }
    if (done[number(vertex)]) return;
    done[number(vertex)] = true;
  }
}

Int128 doubled_area(const LatticeRing& ring) {
  Int128 area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += orientation(ring[0], ring[i - 1], ring[i]);
  return area;
}

}  // namespace

Point written_point(const Frame& frame, Point own) {
  constexpr double kSteps = 1e11;  // A micrometre, in degrees.
  const Point point = frame.to_written(own);
  return frame.crs ? Point{std::round(point.x * kSteps) / kSteps, std::round(point.y * kSteps) / kSteps} : point;
}

std::vector<std::vector<std::vector<Point>>> trace_shapes(World& world) {
  const auto& polygons = world.index<ConvexMesh>();
  const Mesh& mesh = polygons.triangles();
  std::map<std::uint32_t, std::vector<LatticeRing>> rings_by_component;
  std::vector<bool> done(mesh.vertex_count());
  for (const VertexId vertex : mesh.vertices()) {
    if (done[number(vertex)]) continue;
    follow_walls(mesh, vertex, done,
                 rings_by_component[polygons.component(polygons.polygon_of(triangle_of(mesh.wall_out(vertex))))]);
  }

  std::vector<std::vector<std::vector<Point>>> shapes;
  for (auto& [component, rings] : rings_by_component) {
    std::erase_if(rings, [](const LatticeRing& ring) { return doubled_area(ring) == 0; });
    std::stable_partition(rings.begin(), rings.end(), [](const LatticeRing& ring) { return doubled_area(ring) > 0; });
    shapes.emplace_back();
    for (const LatticeRing& ring : rings) {
      auto& points = shapes.back().emplace_back();
      for (const LatticePoint point : ring)
        points.push_back(written_point(world.frame(), polygons.lattice().to_plane(point)));
      if (world.frame().crs) std::ranges::reverse(points);  // Its y grows the other way.
    }
  }
  return shapes;
}

bool has_thin_walls(World& world) {
  if (world.has_cells()) return world.grid().has_thin_walls();
  const auto& segments = world.outline().walls.segments;
  return std::ranges::any_of(segments, [&](const auto& wall) {
    return std::ranges::binary_search(segments, std::array{wall[1], wall[0]});
  });
}

}  // namespace navbench
