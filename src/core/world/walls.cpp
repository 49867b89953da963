#include "core/world/walls.hpp"

namespace navbench {
namespace {

// Per cell of a row, with a margin cell at either end: its moves, and one more bit where it is walkable.
using Row = std::vector<std::uint16_t>;
constexpr unsigned kWalkable = 1U << kDirections;

void read_row(const GridMap& map, int y, Row& row) {
  for (int x = 0; x < map.width(); ++x) {
    const CellId id = map.id({x, y});
    row[x + 1] = static_cast<std::uint16_t>(map.moves(id) | (map.walkable(id) ? kWalkable : 0));
  }
}

bool wall_between(unsigned first, unsigned second, Direction first_to_second) {
  return ((first | second) & kWalkable) != 0 && !has(first, first_to_second);
}

}  // namespace

Walls trace_walls(const GridMap& map) {
  Walls walls;
  const bool is_diagonal_open = !map.rule().cuts_corners();  // a diagonal step then crosses no wall
  Row above(map.width() + 2);
  Row below(map.width() + 2);
  std::vector<std::uint32_t> last_in_column(map.width() + 1);
  for (int y = 0; y <= map.height(); ++y) {
    above.swap(below);
    if (y < map.height()) {
      read_row(map, y, below);
    } else {
      below.assign(below.size(), 0);
    }
    for (int x = 0; x <= map.width(); ++x) {
      // Most corners lie in the open or deep inside an obstacle.
      if ((is_diagonal_open && has(above[x], kSouthEast)) || (above[x] | above[x + 1] | below[x] | below[x + 1]) == 0)
        continue;
      const bool north = wall_between(above[x], above[x + 1], kEast);
      const bool south = wall_between(below[x], below[x + 1], kEast);
      const bool west = wall_between(above[x], below[x], kSouth);
      const bool east = wall_between(above[x + 1], below[x + 1], kSouth);
      const bool runs_straight = north == south && west == east && !(north && west);
      if (runs_straight) continue;
      const auto point = static_cast<std::uint32_t>(walls.points.size());
      walls.points.push_back({x, y});
      if (west) walls.segments.push_back({point - 1, point});
      if (north) walls.segments.push_back({last_in_column[x], point});
      last_in_column[x] = point;
    }
  }
  return walls;
}

}  // namespace navbench
