#include "algorithms/plane/hub/corner_views.hpp"

#include <algorithm>
#include <bit>

namespace navbench {
namespace {

// So that corners that are near each other are also near in memory.
std::vector<VertexId> corners_in_z_order(const Mesh& mesh) {
  std::vector<VertexId> corners;
  for (const VertexId vertex : mesh.vertices()) {
    if (mesh.is_corner(vertex)) corners.push_back(vertex);
  }
  std::ranges::stable_sort(corners, precedes_in_z_order, [&](VertexId corner) { return mesh.point(corner); });
  return corners;
}

class Sweep {
 public:
  Sweep(const ConvexMesh& mesh, const IdVector<CornerId, Corner>& corners,
        const IdVector<VertexId, CornerId>& corner_at, MemoryBudget& budget)
      : views(budget), sightings(budget), mesh_(mesh), corners_(corners), corner_at_(corner_at) {}

  // From the origin of the side, into the side's polygon and onward.
  void look(PolygonId polygon, const ConvexMesh::Side& side, LatticePoint previous_vertex) {
    const CornerId id = corner_at_[side.corner];
    const Cone angle{mesh_.tip(side) - side.origin, previous_vertex - side.origin};
    for (const bool first : {true, false}) {
      if (const auto cone = overlap(angle, first ? corners_[id].first_flank() : corners_[id].last_flank())) {
        pending_.push_back({number(polygon), {id, first, *cone}});
      }
    }
    while (!pending_.empty()) {
      views.push_back(pending_.back());
      pending_.pop_back();
      spread(static_cast<PolygonId>(views.back().first), views.back().second);
    }
  }

  BudgetedArray<std::pair<std::uint32_t, CornerViews::View>> views;
  BudgetedArray<std::pair<CornerId, CornerId>> sightings;

 private:
  void spread(PolygonId polygon, const CornerViews::View& view) {
    const LatticePoint eye = corners_[view.corner].point;
    for (const ConvexMesh::Side& side : mesh_.sides_of(polygon)) {
      const Cone span{side.origin - eye, mesh_.tip(side) - eye};
      if (side.corner != kNo<VertexId> && side.origin != eye && view.cone.contains(span.right) &&
          corners_[corner_at_[side.corner]].is_tangent(-span.right)) {
        sightings.push_back(std::minmax(view.corner, corner_at_[side.corner]));
      }
      if (side.is_wall() || cross(span.right, span.left) <= 0) continue;
      if (const auto cone = overlap(view.cone, span)) {
        pending_.push_back({number(side.beyond), {view.corner, view.on_first_flank, *cone}});
      }
    }
  }

  const ConvexMesh& mesh_;
  const IdVector<CornerId, Corner>& corners_;
  const IdVector<VertexId, CornerId>& corner_at_;
  std::vector<std::pair<std::uint32_t, CornerViews::View>> pending_;
};

}  // namespace

CornerViews::CornerViews(const ConvexMesh& mesh, MemoryBudget& budget, const BuildMonitor& monitor) {
  const Mesh& triangles = mesh.triangles();
  IdVector<VertexId, CornerId> corner_at(triangles.vertex_count(), kNo<CornerId>);
  for (const VertexId vertex : corners_in_z_order(triangles)) {
    const LatticePoint point = triangles.point(vertex);
    corner_at[vertex] = corners.add({point, triangles.tip_point(triangles.wall_out(vertex)) - point,
                                     triangles.origin_point(triangles.wall_in(vertex)) - point});
  }

  Sweep sweep(mesh, corners, corner_at, budget);
  BuildProgress progress(monitor, "looking from corners", mesh.polygon_count());
  for (const PolygonId polygon : mesh.polygons()) {
    progress.advance();
    for (const ConvexMesh::Side& before : mesh.sides_of(polygon)) {
      if (mesh[before.next].corner != kNo<VertexId>) sweep.look(polygon, mesh[before.next], before.origin);
    }
  }
  budget.spend(sweep.views.size() * sizeof(View));
  views = {mesh.polygon_count(), std::vector(sweep.views.begin(), sweep.views.end())};

  std::ranges::sort(sweep.sightings);
  BudgetedArray<std::pair<std::uint32_t, Link>> both_ways(budget);
  for (const auto& [a, b] :
       std::span(sweep.sightings.begin(), std::unique(sweep.sightings.begin(), sweep.sightings.end()))) {
    const double length = distance(corners[a].point, corners[b].point);
    both_ways.push_back({number(a), {b, length}});
    both_ways.push_back({number(b), {a, length}});
  }
  budget.spend(both_ways.size() * sizeof(Link));
  links = {corners.size(), std::vector(both_ways.begin(), both_ways.end())};
}

}  // namespace navbench
