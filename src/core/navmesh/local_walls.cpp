#include "core/navmesh/local_walls.hpp"

#include <algorithm>
#include <cmath>

namespace navbench {
namespace {

// A corner is named by the cell whose top left it is.
class CornerReader {
 public:
  CornerReader(const GridMap& map, double gap) : map_(map), gap_(gap) {}

  // A bit for each straight direction in which a wall leaves the corner.
  unsigned walls_at(Cell corner) const {
    const bool is_inside = corner.x > 0 && corner.y > 0 && corner.x < map_.width() && corner.y < map_.height();
    if (!is_inside) [[unlikely]] {
      unsigned walls = 0;
      for (unsigned direction = 0; direction < kStraightDirections; ++direction)
        walls |= ground_beside_wall(corner, direction) != 0 ? 1U << direction : 0;
      return walls;
    }
    const CellId south_east = map_.id(corner);
    const CellId north_west = map_.neighbour(south_east, kNorthWest);
    const auto beside_ground = [&](CellId cell, unsigned one, unsigned other) {
      return map_.walkable(cell) * (1U << one | 1U << other);
    };
    const auto crossed = [&](CellId cell, unsigned step, unsigned border) {
      return has(map_.moves(cell), step) * (1U << border);
    };
    const unsigned open = crossed(south_east, kNorth, kEast) | crossed(south_east, kWest, kSouth) |
                          crossed(north_west, kSouth, kWest) | crossed(north_west, kEast, kNorth);
    if (open == 0x0F) return 0;
    return ~open & (beside_ground(south_east, kEast, kSouth) | beside_ground(north_west, kWest, kNorth) |
                    beside_ground(map_.neighbour(south_east, kWest), kSouth, kWest) |
                    beside_ground(map_.neighbour(south_east, kNorth), kNorth, kEast));
  }

  // A bit for each side of the wall that can be walked, and 0 where there is no wall.
  std::uint8_t ground_beside_wall(Cell corner, unsigned direction) const {
    const auto [cell, across] = beside(corner, direction);
    return map_.can_step(cell, across) ? 0 : int{map_.walkable(cell)} + 2 * int{map_.walkable(cell.stepped(across))};
  }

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
    const unsigned walls = walls_at(corner);
    return walls != 0 && walls != (1U << kEast | 1U << kWest) && walls != (1U << kSouth | 1U << kNorth);
  }

  bool faces_bend(Cell corner, unsigned direction) const {
    for (int steps = 1; steps < gap_; ++steps) {
      const auto [cell, across] = beside(corner, direction);
      if (!map_.can_step(cell, across)) return false;
      corner = corner.stepped(direction);
      if (is_bend(corner)) return true;
      if (walls_at(corner) != 0) return false;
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
  // The rows are far apart in memory, and the branches below would wait for each in turn.
  corners.side(kWest).for_each([&](Cell cell) {
    if (map.contains(cell)) map.prefetch_moves(map.id(cell));
  });
  corners.for_each([&](Cell corner) {
    for (const unsigned direction : Directions(reader.walls_at(corner) & (1U << kEast | 1U << kSouth))) {
      // Each wall is met where it starts, or where it enters the box.
      const bool enters = direction == kEast ? corner.x == corners.least.x : corner.y == corners.least.y;
      if (!enters && !reader.ends_wall(corner, direction)) continue;
      Cell from = corner;
      Cell to = corner.stepped(direction);
      while (enters && !reader.ends_wall(from, direction)) from = from.stepped(direction, -1);
      while (!reader.ends_wall(to, direction)) to = to.stepped(direction);
      walls.push_back({{from.x, from.y}, {to.x, to.y}, reader.ground_beside_wall(corner, direction)});
    }
  });
  std::ranges::sort(walls);
}

}  // namespace navbench
