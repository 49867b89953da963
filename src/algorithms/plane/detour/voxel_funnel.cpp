#include "algorithms/plane/detour/voxel_funnel.hpp"

namespace navbench {
namespace {

// Left and right, for one who leaves the first polygon. Polygons run clockwise.
std::array<Point, 2> portal_between(const dtNavMesh& mesh, int voxels_per_unit, dtPolyRef from, dtPolyRef to) {
  const dtMeshTile* tile = nullptr;
  const dtPoly* polygon = nullptr;
  mesh.getTileAndPolyByRefUnsafe(from, &tile, &polygon);
  const dtLink* link = &tile->links[polygon->firstLink];
  while (link->ref != to) link = &tile->links[link->next];
  const auto corner = [&](int i) {
    const float* const vertex = &tile->verts[3 * std::size_t{polygon->verts[i % polygon->vertCount]}];
    return Point{vertex[0], vertex[2]};
  };
  const Point left = corner(link->edge);
  const Point right = corner(link->edge + 1);
  if (link->side == UINT8_MAX) return {left, right};
  const auto at = [&](double share) {
    return real(rounded((left + (right - left) * (share / UINT8_MAX)) * voxels_per_unit)) * (1.0 / voxels_per_unit);
  };
  return {at(link->bmin), at(link->bmax)};
}

}  // namespace

// Each side of the funnel only narrows. One that would cross the other makes the other's end the apex.
void VoxelFunnel::pull(const dtNavMesh& mesh, int voxels_per_unit, std::span<const dtPolyRef> channel, Point start,
                       Point goal, std::vector<Point>& bends) {
  portals_.clear();
  for (std::size_t i = 1; i < channel.size(); ++i)
    portals_.push_back(portal_between(mesh, voxels_per_unit, channel[i - 1], channel[i]));
  portals_.push_back({goal, goal});

  Point apex = start;
  std::array ends{apex, apex};
  std::array<std::size_t, 2> portal_of_end{};
  for (std::size_t portal = 0; portal < portals_.size(); ++portal) {
    // A portal on which the apex lies has been crossed already.
    const auto [left, right] = portals_[portal];
    const bool is_open = ends[0] != apex || ends[1] != apex;
    if (!is_open && cross(left - apex, right - apex) == 0 && dot(left - apex, right - apex) <= 0) continue;
    for (const std::size_t hand : {0, 1}) {
      const double outward = hand == 0 ? 1 : -1;
      const Point end = portals_[portal][hand];
      if (outward * cross(ends[hand] - apex, end - apex) > 0) continue;
      const Point other = ends[1 - hand];
      const double clearance = outward * cross(other - apex, end - apex);
      const bool is_nearer = distance(apex, end) <= distance(apex, other);
      if (other == apex || clearance > 0 || (clearance == 0 && (is_nearer || dot(other - apex, end - apex) < 0))) {
        ends[hand] = end;
        portal_of_end[hand] = portal;
        continue;
      }
      bends.push_back(apex = other);
      ends = {apex, apex};
      portal = portal_of_end[1 - hand];
      break;
    }
  }
}

}  // namespace navbench
