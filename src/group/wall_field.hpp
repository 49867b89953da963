#pragma once

#include <array>
#include <span>

#include "core/lists.hpp"
#include "world/walls.hpp"

namespace navbench {

// The walls near any point, in one look-up. The point is walkable, and nothing that is asked goes beyond the reach.
class WallField {
 public:
  using Wall = std::array<Point, 2>;

  // Coordinates are those of the walls, times `scale`.
  WallField(const Walls& walls, double scale, double reach);

  std::span<const Wall> near(Point point) const;

  // From the nearest wall to the point; of length `most` where there is none that close.
  Point offset_from_walls(Point point, double most) const;
  bool fits(Point point, double radius) const { return norm(offset_from_walls(point, 2 * radius)) >= radius; }

  // Whether a disc can slide straight from one point to the other.
  bool is_clear(Point from, Point to, double radius) const;

  // Moves the point straight away from the nearest wall, a few times over, until a disc may fit there.
  Point pushed_clear(Point point, double radius) const;

 private:
  double side_;
  int columns_;
  int rows_;
  Lists<Wall> squares_;
};

}  // namespace navbench
