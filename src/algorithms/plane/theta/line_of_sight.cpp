#include "algorithms/plane/theta/line_of_sight.hpp"

#include <algorithm>
#include <cstdlib>

namespace navbench {
namespace {

// The cell borders that a line crosses along one axis. Times are in units that make them whole.
struct Crossings {
  Direction direction;
  int remaining;
  int next_time;
  int interval;

  void pass(int count) {
    remaining -= count;
    next_time += count * interval;
  }
};

// The ends are in half cells.
Crossings crossings(int from, int to, int from_cell, int to_cell, int other_extent, Direction forward,
                    Direction backward) {
  const int to_first_border = to > from ? 2 * from_cell + 2 - from : from - 2 * from_cell;
  return {to > from ? forward : backward, std::abs(to_cell - from_cell), to_first_border * other_extent,
          2 * other_extent};
}

}  // namespace

LineOfSight::LineOfSight(World& world) : map_(world.grid()), open_radius_(map_.id_count()) {
  const auto least_of = [&](CellId cell, std::initializer_list<Direction> directions) {
    std::uint8_t least = UINT8_MAX - 1;
    for (const Direction direction : directions) least = std::min(least, open_radius_[map_.neighbour(cell, direction)]);
    return static_cast<std::uint8_t>(least + 1);
  };
  for (const CellId cell : map_.ids()) {
    if (map_.moves(cell) == 0xFF) open_radius_[cell] = least_of(cell, {kWest, kNorthWest, kNorth, kNorthEast});
  }
  for (std::size_t i = map_.id_count(); i-- > 0;) {
    const auto cell = static_cast<CellId>(i);
    if (map_.moves(cell) != 0xFF) continue;
    open_radius_[cell] = std::min(open_radius_[cell], least_of(cell, {kEast, kSouthEast, kSouth, kSouthWest}));
  }
}

bool LineOfSight::is_clear(Point from, Cell from_cell, Point to, Cell to_cell) const {
  const LatticePoint a{static_cast<int>(2 * from.x), static_cast<int>(2 * from.y)};
  const LatticePoint b{static_cast<int>(2 * to.x), static_cast<int>(2 * to.y)};
  Crossings major = crossings(a.x, b.x, from_cell.x, to_cell.x, std::abs(b.y - a.y), kEast, kWest);
  Crossings minor = crossings(a.y, b.y, from_cell.y, to_cell.y, std::abs(b.x - a.x), kSouth, kNorth);
  if (major.interval > minor.interval) std::swap(major, minor);

  CellId cell = map_.id(from_cell);
  const auto can_step = [&](CellId at, const Crossings& axis) { return has(map_.moves(at), axis.direction); };
  const auto step = [&](Crossings& axis, int count) {
    cell = map_.neighbour(cell, axis.direction, count);
    axis.pass(count);
  };
  while (true) {
    const int leap = open_radius_[cell];
    if (std::max(major.remaining, minor.remaining) <= leap) return true;
    if (leap > 1 && major.remaining >= leap) {
      const int lead = major.next_time + (leap - 1) * major.interval - minor.next_time;
      step(minor, lead > 0 ? std::min((lead - 1) / minor.interval + 1, minor.remaining) : 0);
      step(major, leap);
      continue;
    }
    bool major_first = minor.remaining == 0 || (major.remaining > 0 && major.next_time < minor.next_time);
    // Through a cell corner, a line may pass on either side.
    if (major.remaining > 0 && minor.remaining > 0 && major.next_time == minor.next_time) {
      major_first = can_step(cell, major) && can_step(map_.neighbour(cell, major.direction), minor);
    }
    Crossings& axis = major_first ? major : minor;
    if (!can_step(cell, axis)) return false;
    step(axis, 1);
  }
}

}  // namespace navbench
