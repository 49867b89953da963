#pragma once

#include <vector>

#include "core/cleaning/snap_round.hpp"
#include "core/navmesh/cgal/bridge.hpp"
#include "core/world/world.hpp"

namespace navbench {

// Walls on a lattice of voxels, each with the ground on its left. They meet only at their ends.
using Border = std::vector<TaggedSegment>;

// A triangulation in which the ground is what the border winds round counter-clockwise.
struct GroundMesh {
  // A seam is an edge of the triangulation, but no wall.
  explicit GroundMesh(const Border& border, const std::vector<TaggedSegment>& seams = {});

  // Side 3f + i is side i of face f.
  LatticePoint origin(std::uint32_t side) const { return points[faces[side / 3].corners[side % 3]]; }
  LatticePoint tip(std::uint32_t side) const { return points[faces[side / 3].corners[(side + 1) % 3]]; }
  std::uint32_t twin(std::uint32_t side) const { return faces[side / 3].twins[side % 3]; }

  std::vector<LatticePoint> points;
  std::vector<Face> faces;
  std::vector<bool> is_walkable;  // by face
  std::vector<bool> is_wall;      // by side
};

// Of the world's own ground, with `scale` voxels to one of its units. Its vertices must fall on voxels.
Border exact_border(World& world, double scale);

// Of the ground that is at least `clearance` voxels from every wall, less a few voxels and the tips of the polygons
// that stand for arcs. An arc has one vertex for each `arc_step` radians. Throws Unsupported.
Border eroded_border(World& world, double scale, double clearance, double arc_step);

}  // namespace navbench
