#pragma once

#include <array>
#include <span>
#include <vector>

#include <DetourNavMesh.h>

#include "core/geometry/point.hpp"

namespace navbench {

// The taut path through a channel of DetourTileCache's polygons. It takes the place of findStraightPath. Tiles that are
// built apart share only parts of their sides, and the library rounds such a portal to 255ths, so its own path can cut
// a wall. Here the portal's ends go back onto their voxels.
class VoxelFunnel {
 public:
  // Appends the bends.
  void pull(const dtNavMesh& mesh, int voxels_per_unit, std::span<const dtPolyRef> channel, Point start, Point goal,
            std::vector<Point>& bends);

 private:
  std::vector<std::array<Point, 2>> portals_;  // left and right
};

}  // namespace navbench
