#pragma once

#include <span>
#include <vector>

#include "core/base/stamped.hpp"
#include "core/geometry/cone.hpp"
#include "core/navmesh/convex_mesh.hpp"

namespace navbench {

// What can be seen from a point, and what is near it.
class Visibility {
 public:
  using Place = ConvexMesh::Place;

  explicit Visibility(const ConvexMesh& mesh)
      : mesh_(mesh),
        seen_(mesh.triangles().vertex_count()),
        open_on_left_(mesh.triangles().vertex_count()),
        open_on_right_(mesh.triangles().vertex_count()),
        searched_(mesh.polygon_count()) {}

  // Finds the corners in sight, and returns whether the target is. What shows only through a gap of no width may be
  // missed; the corners of that gap are not.
  bool look_from(Place eye, Place target = {});

  std::span<const VertexId> corners() const { return corners_; }
  bool sees(VertexId corner) const { return seen_.contains(corner); }

  // Whether the view is open just to the left (1) or the right (-1) of the line to the corner, all the way there.
  bool sees_beside(VertexId corner, int side) const {
    return (side > 0 ? open_on_left_ : open_on_right_).contains(corner);
  }

  // Whether a corner in sight is beside the segment and closer than `reach`.
  bool has_corner_beside(Point from, Point heading, double length, double reach) const;

  // The walls closer than `reach`, or at least those of them that nothing hides.
  std::span<const ConvexMesh::Side* const> walls_within(Place place, double reach);

 private:
  struct Beam {
    const ConvexMesh::Side* exit;
    Cone cone;
  };

  void look_round(PolygonId polygon, SideId entry);
  void follow(const Beam& beam);
  void note(const ConvexMesh::Side& side, bool is_open_on_left, bool is_open_on_right);

  const ConvexMesh& mesh_;
  Place eye_;
  Place target_;
  bool sees_target_ = false;
  std::vector<Beam> beams_;
  StampedSet<VertexId> seen_;
  StampedSet<VertexId> open_on_left_;
  StampedSet<VertexId> open_on_right_;
  std::vector<VertexId> corners_;
  std::vector<Point> corner_points_;

  StampedSet<PolygonId> searched_;
  std::vector<PolygonId> pending_;
  std::vector<const ConvexMesh::Side*> walls_;
};

}  // namespace navbench
