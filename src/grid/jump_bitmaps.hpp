#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace navbench {

// Straight on; after a diagonal step also its two parts.
constexpr Moves natural_moves(unsigned arrival) {
  const unsigned parts = arrival < kStraightDirections ? 0 : 1U << arrival % 4 | 1U << (arrival + 1) % 4;
  return static_cast<Moves>(1U << arrival | parts);
}

// The other moves that a path may need from a cell that it entered in this direction: those whose end the previous cell
// cannot reach more cheaply, or as cheaply with the diagonal step first. Only move masks are read, so thin walls and
// wide discs are no special cases.
Moves forced_moves(const GridMap& map, CellId cell, unsigned arrival);

// None where no run in this direction stops at the cell.
Moves moves_after_jump(const GridMap& map, CellId cell, unsigned arrival);

// The move masks again, laid out so that a run in any direction is scanned 64 cells at a time. Each bit depends
// on a few cells alone; no distance is stored.
class JumpBitmaps {
 public:
  static constexpr std::string_view kName = "jump bitmaps";

  explicit JumpBitmaps(World& world);

  // Calls visit(jump point, direction of arrival) for the first jump point on each straight run that a path may take:
  // from the cell itself, or from any cell along a diagonal.
  template <class Visit>
  void for_each_jump(Cell from, unsigned directions, Visit visit) const {
    for (; directions != 0; directions &= directions - 1) {
      const unsigned direction = std::countr_zero(directions);
      if (direction >= kStraightDirections) {
        scan_diagonal(from, direction, visit);
      } else if (const Run run = scan(direction, position(from, direction)); run.ends_at_jump_point) {
        visit(from.stepped(direction, run.steps), direction);
      }
    }
  }

  // How many steps can be taken before a wall.
  int free_steps(Cell from, unsigned direction) const;

  IndexSize size() const { return {kStraightDirections * bytes_of(words_[kEast], words_[kSouthEast]), {}}; }

 private:
  friend class GridEditor;

  struct Word {
    std::uint64_t stop = 0;  // the next step meets a wall or reaches a jump point
    std::uint64_t jump = 0;  // the latter
  };
  struct Run {
    int steps;
    bool ends_at_jump_point;
  };

  // Sets the cell's bits, which are clear.
  void mark(Cell cell);

  // Positions rise by one with each step in the direction.
  std::uint32_t position(Cell cell, unsigned direction) const {
    if (direction % 4 >= 2) cell = {map_.width() - 1 - cell.x, map_.height() - 1 - cell.y};
    if (direction < kStraightDirections) {
      return direction % 2 == 0 ? cell.y * map_.width() + cell.x : cell.x * map_.height() + cell.y;
    }
    const int x = direction % 2 == 0 ? cell.x : map_.width() - 1 - cell.x;
    return (x - cell.y + map_.height() - 1) * longest_diagonal_ + std::min(x, cell.y);
  }

  Run scan(unsigned direction, std::uint32_t from) const {
    const Word* const words = words_[direction].data();
    const unsigned shift = from % 64;
    for (std::uint32_t window = from;; window += 64) {
      const std::uint64_t stops = words[window / 64].stop >> shift | words[window / 64 + 1].stop << 1 << (63 - shift);
      if (stops == 0) continue;
      const std::uint32_t last = window + std::countr_zero(stops);
      const bool jumps = ((words[last / 64].jump >> last % 64) & 1) != 0;
      return {static_cast<int>(last - from) + (jumps ? 1 : 0), jumps};
    }
  }

  template <class Visit>
  void scan_diagonal(Cell cell, unsigned diagonal, Visit visit) const {
    const unsigned first = diagonal - kStraightDirections;
    const unsigned second = (first + 1) % kStraightDirections;
    std::uint32_t first_position = position(cell, first);
    std::uint32_t second_position = position(cell, second);
    const std::uint32_t first_stride = position(cell.stepped(diagonal), first) - first_position;
    const std::uint32_t second_stride = position(cell.stepped(diagonal), second) - second_position;
    // Only on a narrowed grid can a diagonal end at a jump point.
    const Run along = scan(diagonal, position(cell, diagonal));
    for (int steps = 1; steps <= along.steps; ++steps) {
      if (along.ends_at_jump_point && steps == along.steps) return visit(cell.stepped(diagonal, steps), diagonal);
      if (const Run run = scan(first, first_position += first_stride); run.ends_at_jump_point) {
        visit(cell.stepped(diagonal, steps).stepped(first, run.steps), first);
      }
      if (const Run run = scan(second, second_position += second_stride); run.ends_at_jump_point) {
        visit(cell.stepped(diagonal, steps).stepped(second, run.steps), second);
      }
    }
  }

  const GridMap& map_;
  int longest_diagonal_;
  std::array<std::vector<Word>, kDirections> words_;
};

}  // namespace navbench
