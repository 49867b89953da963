#pragma once

#include <array>
#include <span>

#include "core/base/lists.hpp"
#include "core/world/walls.hpp"

namespace navbench {

// The walls near any walkable point, in one look-up.
class WallField {
 public:
  using Wall = std::array<Point, 2>;

  static constexpr double kTouchReach = 1.5;

  // Coordinates are those of the walls, times `scale`. No disc has a radius above 1.1.
  WallField(const Walls& walls, double scale);

  // From the nearest wall to the point; of length kTouchReach where there is none that close.
  Point offset_from_walls(Point point) const;
  bool fits(Point point, double radius) const { return norm(offset_from_walls(point)) >= radius; }

  // Whether a disc can slide straight from one point to the other.
  bool is_clear(Point from, Point to, double radius) const;

  // How far it can slide in a direction, up to `limit`.
  double free_distance(Point from, Point direction, double limit, double radius) const;

  // Moves the point straight away from the nearest wall, a few times over, until a disc may fit there.
  Point pushed_clear(Point point, double radius) const;

 private:
  // The length of a piece of a line that one look-up covers.
  static constexpr double kLongestPiece = 7;

  bool is_piece_clear(Point from, Point to, double radius) const;
  std::size_t square_of(Point point) const;
  Lists<Wall> file(const Walls& walls, double scale, double reach) const;

  double side_;
  double squares_per_length_;
  int columns_;
  int rows_;
  Lists<Wall> within_touch_;  // by square
  Lists<Wall> within_sight_;
  std::vector<bool> is_open_;  // no wall is within touch; unlike the lists, this stays in the cache
};

}  // namespace navbench
