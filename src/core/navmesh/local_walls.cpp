#include "core/navmesh/local_walls.hpp"

#include <algorithm>
#include <cmath>

namespace navbench {
namespace {

// A corner is named by the cell whose top left it is.
class CornerReader {
 public:
  CornerReader(const GridMap& map, double gap) : map_(map), gap_(gap) {}

  // A bit for each side of the wall that can be walked, and 0 where there is no wall.
  std::uint8_t ground_beside_wall(Cell corner, unsigned direction) const {
    const auto [cell, across] = beside(corner, direction);
    return map_.can_step(cell, across) ? 0 : int{map_.walkable(cell)} + 2 * int{map_.walkable(cell.stepped(across))};
  }
  bool has_wall(Cell corner, unsigned direction) const { return ground_beside_wall(corner, direction) != 0; }

  // Of a corner on a wall that runs in this direction.
  bool ends_wall(Cell corner, unsigned direction) const {
    return is_bend(corner) || faces_bend(corner, (direction + 1) % kStraightDirections) ||
           faces_bend(corner, (direction + 3) % kStraightDirections);
  }

 private:
  // One of the cells along the border that leaves the corner, and the way from it to the other.
  static std::pair<Cell, unsigned> beside(Cell corner, unsigned direction) {
    const Cell cell = direction < kWest ? corner : corner.stepped(direction);
    return {cell, direction % 2 == 0 ? kNorth : kWest};
  }

  bool is_bend(Cell corner) const {
    const bool east = has_wall(corner, kEast);
    const bool south = has_wall(corner, kSouth);
    return east != has_wall(corner, kWest) || south != has_wall(corner, kNorth) || (east && south);
  }

  bool faces_bend(Cell corner, unsigned direction) const {
    for (int steps = 1; steps < gap_; ++steps) {
      const auto [cell, across] = beside(corner, direction);
      if (!map_.can_step(cell, across)) return false;
      corner = corner.stepped(direction);
      if (is_bend(corner)) return true;
      if (has_wall(corner, (direction + 1) % kStraightDirections)) return false;
    }
    return false;
  }

  const GridMap& map_;
  double gap_;
};

}  // namespace

[[gnu::flatten]] void list_walls_near(const GridMap& map, CellBox box, double gap, std::vector<GridWall>& walls) {
  const CornerReader reader(map, gap);
  const CellBox corners = box.grown(static_cast<int>(std::ceil(gap)) + 1, map.width() + 1, map.height() + 1);
  walls.clear();
  corners.for_each([&](Cell corner) {
    for (const unsigned direction : {kEast, kSouth}) {
      const std::uint8_t ground = reader.ground_beside_wall(corner, direction);
      if (ground == 0) continue;

      // Each wall is met where it starts, or where it enters the box.
      const bool enters = direction == kEast ? corner.x == corners.least.x : corner.y == corners.least.y;
      if (!enters && !reader.ends_wall(corner, direction)) continue;
      Cell from = corner;
      Cell to = corner.stepped(direction);
      while (enters && !reader.ends_wall(from, direction)) from = from.stepped(direction, -1);
      while (!reader.ends_wall(to, direction)) to = to.stepped(direction);
      walls.push_back({{from.x, from.y}, {to.x, to.y}, ground});
    }
  });
  std::ranges::sort(walls);
}

}  // namespace navbench
