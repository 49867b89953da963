#pragma once

#include <array>
#include <span>

#include "base/lists.hpp"
#include "world/walls.hpp"

namespace navbench {

// The walls near any walkable point, in one look-up.
class WallField {
 public:
  using Wall = std::array<Point, 2>;

  static constexpr double kTouchReach = 1.5;

  // Coordinates are those of the walls, times `scale`. No line of sight is longer than `sight`, radius included.
  WallField(const Walls& walls, double scale, double sight);

  // From the nearest wall to the point; of length kTouchReach where there is none that close.
  Point offset_from_walls(Point point) const;
  bool fits(Point point, double radius) const { return norm(offset_from_walls(point)) >= radius; }

  // Whether a disc can slide straight from one point to the other.
  bool is_clear(Point from, Point to, double radius) const;

  // Moves the point straight away from the nearest wall, a few times over, until a disc may fit there.
  Point pushed_clear(Point point, double radius) const;

 private:
  std::size_t square_of(Point point) const;
  Lists<Wall> file(const Walls& walls, double scale, double reach) const;

  double side_;
  int columns_;
  int rows_;
  Lists<Wall> within_touch_;  // by square
  Lists<Wall> within_sight_;
};

}  // namespace navbench
