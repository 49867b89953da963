#include "core/navmesh/detour/ground.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/lists.hpp"
#include "core/navmesh/triangulation.hpp"
#include "core/world/segment_grid.hpp"

namespace navbench {
namespace {

// What takes the place of a vertex when the walls move `offset` to their left. Where the moved walls overlap, the way
// through the vertex itself makes a loop that winds the wrong way, and so is no ground.
std::vector<Point> offset_vertex(const Mesh& mesh, VertexId vertex, double scale, double offset, double arc_step) {
  const Point at = real(mesh.point(vertex)) * scale;
  const LatticePoint in = mesh.point(vertex) - mesh.origin_point(mesh.wall_in(vertex));
  const LatticePoint out = mesh.tip_point(mesh.wall_out(vertex)) - mesh.point(vertex);
  const auto beside = [&](LatticePoint wall) { return left_normal(real(wall)) * (offset / norm(real(wall))); };
  if (!mesh.is_corner(vertex)) {
    if (cross(in, out) == 0) return {at + beside(in)};
    return {at + beside(in), at, at + beside(out)};
  }
  const double turn = std::abs(angle_between(real(in), real(out)));
  const int count = std::max(1, static_cast<int>(std::ceil(turn / arc_step - 1e-9)));
  const double step = turn / count;
  std::vector<Point> arc;
  arc.reserve(count);
  for (int i = 0; i < count; ++i) arc.push_back(at + rotated(beside(in), -(i + 0.5) * step) * (1 / std::cos(step / 2)));
  return arc;
}

Border offset_walls(const Mesh& mesh, double scale, double offset, double arc_step) {
  // Snap rounding takes no negative coordinates.
  const auto pad = static_cast<std::int32_t>(2 * offset);
  const auto shifted = [](LatticePoint point, std::int32_t by) { return LatticePoint{point.x + by, point.y + by}; };
  Border loops;
  for (const VertexId vertex : mesh.vertices()) {
    std::vector<Point> chain = offset_vertex(mesh, vertex, scale, offset, arc_step);
    chain.push_back(offset_vertex(mesh, mesh.tip(mesh.wall_out(vertex)), scale, offset, arc_step).front());
    for (std::size_t i = 1; i < chain.size(); ++i) {
      const TaggedSegment segment{shifted(rounded(chain[i - 1]), pad), shifted(rounded(chain[i]), pad), 0};
      if (segment.from != segment.to) loops.push_back(segment);
    }
  }
  if (snap_round(loops)) throw Unsupported("too many walls cross when the ground is eroded for Detour");

  const GroundMesh ground(loops);
  Border border;
  for (std::uint32_t side = 0; side < ground.is_wall.size(); ++side) {
    if (ground.is_walkable[side / 3] && ground.is_wall[side])
      border.push_back({shifted(ground.origin(side), -pad), shifted(ground.tip(side), -pad), 0});
  }
  return border;
}

double distance_between_segments(Point a, Point b, Point c, Point d) {
  if (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) return 0;
  return std::min({distance_to_segment(a, c, d), distance_to_segment(b, c, d), distance_to_segment(c, a, b),
                   distance_to_segment(d, a, b)});
}

bool keeps_clear(const Border& border, const Walls& walls, double scale, double clearance) {
  const SegmentGrid grid(walls);
  return std::ranges::all_of(border, [&](const TaggedSegment& segment) {
    const Point from = real(segment.from) * (1 / scale);
    const Point to = real(segment.to) * (1 / scale);
    return std::ranges::all_of(grid.near(from, to, clearance / scale), [&](std::uint32_t wall) {
      return distance_between_segments(from, to, real(walls.from(wall)), real(walls.to(wall))) >= clearance / scale;
    });
  });
}

}  // namespace

GroundMesh::GroundMesh(const Border& border, const std::vector<TaggedSegment>& seams) {
  std::vector<TaggedSegment> constraints = border;
  constraints.insert(constraints.end(), seams.begin(), seams.end());
  Walls walls = number_points(constraints);
  faces = triangulate(walls);
  points = std::move(walls.points);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (const auto [from, to] : std::span(walls.segments).first(border.size())) ends.emplace_back(from, to);
  const Lists<std::uint32_t> walls_from(points.size(), ends);

  // What a step over each side, into its face, adds to the winding number.
  std::vector<std::ptrdiff_t> gains(3 * faces.size());
  is_wall.resize(gains.size());
  const auto count = [&](std::uint32_t from, std::uint32_t to) { return std::ranges::count(walls_from[from], to); };
  std::vector<std::pair<std::uint32_t, std::ptrdiff_t>> pending;  // a side, and the winding number behind it
  for (std::uint32_t side = 0; side < gains.size(); ++side) {
    if (twin(side) == Face::kOutside) pending.emplace_back(side, 0);
    if (!faces[side / 3].is_wall[side % 3]) continue;
    const auto [from, to] = faces[side / 3].ends(side % 3);
    gains[side] = count(from, to) - count(to, from);
    is_wall[side] = gains[side] != 0 || count(from, to) > 0;
  }

  is_walkable.resize(faces.size());
  std::vector<bool> is_seen(faces.size());
  while (!pending.empty()) {
    const auto [side, behind] = pending.back();
    pending.pop_back();
    if (side == Face::kOutside || is_seen[side / 3]) continue;
    const std::ptrdiff_t winding = behind + gains[side];
    is_seen[side / 3] = true;
    is_walkable[side / 3] = winding > 0;
    for (const std::uint32_t beyond : faces[side / 3].twins) pending.emplace_back(beyond, winding);
  }
}

Border exact_border(World& world, double scale) {
  const auto& triangulation = world.index<Triangulation>();
  const Mesh& mesh = triangulation.mesh;
  const auto voxel = [&](LatticePoint point) { return rounded(triangulation.lattice.to_plane(point) * scale); };
  Border border;
  for (const VertexId vertex : mesh.vertices())
    border.push_back({voxel(mesh.point(vertex)), voxel(mesh.tip_point(mesh.wall_out(vertex))), 0});
  return border;
}

Border eroded_border(World& world, double scale, double clearance, double arc_step) {
  if (2 * clearance >= std::min(world.extent().x, world.extent().y) * scale) return {};
  const auto& triangulation = world.index<Triangulation>();
  // Rounding moves a wall by up to three voxels, and further only where it is snapped again and again.
  for (const double margin : {3, 6, 12, 24, 48}) {
    Border border =
        offset_walls(triangulation.mesh, scale / triangulation.lattice.scale(), clearance + margin, arc_step);
    if (keeps_clear(border, walls_of(world), scale, clearance)) return border;
  }
  throw Unsupported("the eroded ground cannot be rounded to Detour's floats without touching a wall");
}

}  // namespace navbench
