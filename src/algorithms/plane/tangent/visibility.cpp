#include "algorithms/plane/tangent/visibility.hpp"

#include <algorithm>

namespace navbench {

bool Visibility::look_from(Place eye, Place target) {
  eye_ = eye;
  target_ = target;
  sees_target_ = false;
  seen_.clear();
  open_on_left_.clear();
  open_on_right_.clear();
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
    const Cone cone{side.origin - eye_.point, mesh_.tip(side) - eye_.point};
    const bool faces_eye = cross(cone.right, cone.left) > 0;
    if (side.origin != eye_.point) note(side, faces_eye, false);
    if (faces_eye) note(mesh_[side.next], false, true);
    if (side.is_wall() || (entry != kNo<SideId> && &side == &mesh_[entry])) continue;
    if (faces_eye) {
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
    if (past_right >= 0 && past_left <= 0) note(following, past_left<0, past_right> 0);
    if (past_right > 0) {
      if (!side->is_wall()) beams_.push_back({side, {from, past_left < 0 ? to : left}});
      if (past_left >= 0) return;
      from = to;
    }
    side = &following;
  }
}

void Visibility::note(const ConvexMesh::Side& side, bool is_open_on_left, bool is_open_on_right) {
  if (side.corner == kNo<VertexId>) return;
  if (is_open_on_left) open_on_left_.insert(side.corner);
  if (is_open_on_right) open_on_right_.insert(side.corner);
  if (!seen_.insert(side.corner)) return;
  corners_.push_back(side.corner);
  corner_points_.push_back(real(side.origin));
}

bool Visibility::has_corner_beside(Point from, Point heading, double length, double reach) const {
  return reach > 0 && std::ranges::any_of(corner_points_, [&](Point corner) {
           if (std::abs(cross(heading, corner - from)) >= reach) return false;
           const double along = dot(heading, corner - from);
           return along > 0 && along < length;
         });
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
