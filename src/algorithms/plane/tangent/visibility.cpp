#include "algorithms/plane/tangent/visibility.hpp"

#include <algorithm>

namespace navbench {

bool Visibility::look_from(Place eye, Place target) {
  eye_ = eye;
  target_ = target;
  sees_target_ = false;
  seen_.clear();
  corners_.clear();
  corner_points_.clear();
  look_round(eye.polygon, kNo<SideId>);
  while (!beams_.empty()) {
    const Beam beam = beams_.back();
    beams_.pop_back();
    follow(beam);
  }
  if (sees_target_ || target.polygon == kNo<PolygonId>) return sees_target_;

  // A target at a corner may belong to a polygon in that corner's shadow.
  return std::ranges::any_of(mesh_.sides_of(target.polygon), [&](const ConvexMesh::Side& side) {
    return side.origin == target.point && side.corner != kNo<VertexId> && sees(side.corner);
  });
}

// In a polygon that the eye is in or on, all is in sight.
void Visibility::look_round(PolygonId polygon, SideId entry) {
  sees_target_ = sees_target_ || polygon == target_.polygon;
  for (const ConvexMesh::Side& side : mesh_.sides_of(polygon)) {
    if (side.origin != eye_.point) note(side);
    if (side.is_wall() || (entry != kNo<SideId> && &side == &mesh_[entry])) continue;
    const Cone cone{side.origin - eye_.point, mesh_.tip(side) - eye_.point};
    if (cross(cone.right, cone.left) > 0) {
      beams_.push_back({&side, cone});
    } else {
      look_round(side.beyond, side.twin);
    }
  }
}

void Visibility::follow(const Beam& beam) {
  const auto [right, left] = beam.cone;
  if (beam.exit->beyond == target_.polygon && beam.cone.contains(target_.point - eye_.point)) sees_target_ = true;
  const ConvexMesh::Side* side = &mesh_[mesh_[beam.exit->twin].next];
  for (LatticePoint from = right;;) {
    const ConvexMesh::Side& following = mesh_[side->next];
    const LatticePoint to = following.origin - eye_.point;
    const std::int64_t past_right = cross(right, to);
    const std::int64_t past_left = cross(left, to);
    if (past_right >= 0 && past_left <= 0) note(following);
    if (past_right > 0) {
      if (!side->is_wall()) beams_.push_back({side, {from, past_left < 0 ? to : left}});
      if (past_left >= 0) return;
      from = to;
    }
    side = &following;
  }
}

void Visibility::note(const ConvexMesh::Side& side) {
  if (side.corner == kNo<VertexId> || !seen_.insert(side.corner)) return;
  corners_.push_back(side.corner);
  corner_points_.push_back(real(side.origin));
}

bool Visibility::has_wall_beside(Point from, Point heading, double length, double radius, double reach) const {
  const auto offset_of = [&](Point point) { return Point{dot(heading, point - from), cross(heading, point - from)}; };
  for (std::size_t i = 0; radius > 0 && i < corner_points_.size(); ++i) {
    if (std::abs(cross(heading, corner_points_[i] - from)) > 2 * radius - reach) continue;
    const Point corner = offset_of(corner_points_[i]);
    if (corner.x <= 0 || corner.x >= length) continue;
    if (std::abs(corner.y) < reach) return true;

    // The corner only touches the swept disc, but one of its walls may lead into it.
    const Mesh& mesh = mesh_.triangles();
    for (const LatticePoint end :
         {mesh.tip_point(mesh.wall_out(corners_[i])), mesh.origin_point(mesh.wall_in(corners_[i]))}) {
      const Point far = offset_of(real(end));
      const double share =
          far.x < 0 || far.x > length ? (std::clamp(far.x, 0.0, length) - corner.x) / (far.x - corner.x) : 1;
      if ((corner.y + (far.y - corner.y) * share) * std::copysign(1, corner.y) < reach) return true;
    }
  }
  return false;
}

std::span<const ConvexMesh::Side* const> Visibility::walls_within(Place place, double reach) {
  walls_.clear();
  searched_.clear();
  searched_.insert(place.polygon);
  for (pending_.assign(1, place.polygon); !pending_.empty();) {
    const PolygonId polygon = pending_.back();
    pending_.pop_back();
    for (const ConvexMesh::Side& side : mesh_.sides_of(polygon)) {
      if (!segment_within(place.point, reach, side.origin, mesh_.tip(side))) continue;
      if (side.is_wall()) {
        walls_.push_back(&side);
      } else if (searched_.insert(side.beyond)) {
        pending_.push_back(side.beyond);
      }
    }
  }
  return walls_;
}

}  // namespace navbench
