// The grid of a disc that is wider than a cell.
//
// Walls run along cell borders, so a step is nearest to a wall at one of its ends or at its middle, and the wall is
// nearest at a corner or at the middle of a side. All of those are points of the lattice of half cells.

#include <algorithm>
#include <vector>

#include "core/world/query.hpp"
#include "core/world/tolerance.hpp"
#include "core/world/walls.hpp"

namespace navbench {
namespace {

class HalfCellClearance {
 public:
  HalfCellClearance(const GridMap& map, double radius)
      : columns_(2 * map.width() + 1), rows_(2 * map.height() + 1), is_clear_(position({0, rows_}), true) {
    const std::vector<std::uint16_t> gaps = distances_along_columns(map);
    // A wall point at height h above or below a row blocks it this far to each side.
    std::vector<int> shadow(rows_ + 1, -1);
    for (int gap = 0; gap <= rows_ && gap < 2 * radius; ++gap) {
      shadow[gap] =
          static_cast<int>(std::min<double>(std::ceil(std::sqrt(4 * radius * radius - gap * gap)) - 1, columns_));
    }
    for (int y = 0; y < rows_; ++y) {
      for (const int step : {1, -1}) {
        int reach = -1;
        for (int x = step > 0 ? 0 : columns_ - 1; x >= 0 && x < columns_; x += step) {
          const int gap = gaps[position({x, y})];
          reach = std::max(reach - 1, gap < rows_ ? shadow[gap] : -1);
          if (reach >= 0) is_clear_[position({x, y})] = false;
        }
      }
    }
  }

  bool is_clear(Cell half_cell) const { return is_clear_[position(half_cell)]; }

 private:
  std::size_t position(Cell half_cell) const { return static_cast<std::size_t>(half_cell.y) * columns_ + half_cell.x; }

  std::vector<std::uint16_t> distances_along_columns(const GridMap& map) const {
    std::vector<std::uint16_t> gaps(is_clear_.size(), static_cast<std::uint16_t>(rows_));
    const Walls walls = trace_walls(map);
    for (std::size_t i = 0; i < walls.segments.size(); ++i) {
      for (int y = 2 * walls.from(i).y; y <= 2 * walls.to(i).y; ++y) {
        for (int x = 2 * walls.from(i).x; x <= 2 * walls.to(i).x; ++x) gaps[position({x, y})] = 0;
      }
    }
    const auto relax = [&](std::size_t at, std::size_t from) { gaps[at] = std::min<int>(gaps[at], gaps[from] + 1); };
    for (std::size_t at = columns_; at < gaps.size(); ++at) relax(at, at - columns_);
    for (std::size_t at = gaps.size() - columns_; at-- > 0;) relax(at, at + columns_);
    return gaps;
  }

  int columns_;
  int rows_;
  std::vector<bool> is_clear_;
};

}  // namespace

GridMap GridMap::narrowed(double radius) const {
  const HalfCellClearance clearance(*this, needed_clearance(radius, kClearanceTolerance));
  GridMap result = *this;
  result.narrowed_to_ = radius;
  for (const CellId id : ids()) {
    if (!walkable(id)) continue;
    const Cell centre{2 * cell(id).x + 1, 2 * cell(id).y + 1};
    const bool fits = clearance.is_clear(centre);
    result.walkable_[number(id)] = fits;
    result.walkable_count_ -= fits ? 0 : 1;
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      if (!has(moves(id), direction)) continue;
      if (fits && clearance.is_clear(centre.stepped(direction)) && clearance.is_clear(centre.stepped(direction, 2)))
        continue;
      result.moves_[id] &= ~(1U << direction);
    }
  }
  return result;
}

}  // namespace navbench
