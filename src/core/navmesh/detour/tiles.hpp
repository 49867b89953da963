#pragma once

#include <cstdint>
#include <vector>

#include "core/navmesh/detour/ground.hpp"

namespace navbench {

// One square of the ground as convex polygons, in the form of Recast's rcPolyMesh.
struct PolygonTile {
  static constexpr std::size_t kMaxSides = 6;
  static constexpr std::size_t kMaxVertices = 65534;
  static constexpr std::size_t kMaxPolygons = 32767;  // the top bit of a neighbour's number marks a border

  bool fits_detour() const { return vertices.size() <= kMaxVertices && polygon_count() <= kMaxPolygons; }
  std::size_t polygon_count() const { return polygons.size() / (2 * kMaxSides); }

  int column = 0;
  int row = 0;
  std::vector<LatticePoint> vertices;
  std::vector<std::uint16_t> polygons;  // each has kMaxSides vertices, clockwise, and as many neighbours
};

// Cuts the ground into squares of `side` voxels, and returns those that hold some of it. A wall moves by less than a
// voxel where it is cut.
std::vector<PolygonTile> cut_into_tiles(Border border, std::int32_t side);

// Whether one of those squares is so unlikely to fit Detour that cutting would be a waste of time.
bool has_too_many_walls(const Border& border, std::int32_t side);

}  // namespace navbench
