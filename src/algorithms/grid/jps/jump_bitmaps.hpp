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
class JumpBitmaps final : public Index {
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
      } else if (const Run run = scan(from, direction); run.ends_at_jump_point) {
        visit(from.stepped(direction, run.steps), direction);
      }
    }
  }

  // Likewise with four moves: from the cell itself, or from any cell above or below it.
  template <class Visit>
  void for_each_jump_of_four(Cell from, unsigned directions, Visit visit) const {
    const auto scan_row = [&](Cell cell, unsigned direction) {
      if (const Run run = scan(cell, direction); run.ends_at_jump_point)
        visit(cell.stepped(direction, run.steps), direction);
    };
    for (const unsigned direction : Directions(directions)) {
      if (direction == kEast || direction == kWest) {
        scan_row(from, direction);
        continue;
      }
      const int length = scan(from, direction).steps;
      for (int steps = 1; steps <= length; ++steps) {
        scan_row(from.stepped(direction, steps), kEast);
        scan_row(from.stepped(direction, steps), kWest);
      }
    }
  }

  // How many steps can be taken before a wall.
  int free_steps(Cell from, unsigned direction) const;

  IndexSize size() const override { return {kStraightDirections * bytes_of(words_[kEast], words_[kSouthEast]), {}}; }

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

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

  Run scan(Cell from, unsigned direction) const { return scan(words_[direction].data(), position(from, direction)); }

  [[gnu::always_inline]] static Run scan(const Word* words, std::uint32_t from) {
    const Word* word = words + from / 64;
    std::uint64_t stops = word->stop & UINT64_MAX << from % 64;
    while (stops == 0) stops = (++word)->stop;
    const int bit = std::countr_zero(stops);
    const bool jumps = (word->jump >> bit & 1) != 0;
    return {static_cast<int>((word - words) * 64 + bit - from) + (jumps ? 1 : 0), jumps};
  }

  template <class Visit>
  void scan_diagonal(Cell from, unsigned diagonal, Visit visit) const {
    const Run along = scan(from, diagonal);
    // A diagonal can end at a jump point only on a grid with lone diagonals.
    if (along.ends_at_jump_point) visit(from.stepped(diagonal, along.steps), diagonal);
    const int branches = along.steps - (along.ends_at_jump_point ? 1 : 0);
    for (unsigned part = 0; part < 2; ++part) {
      const unsigned straight = (diagonal + part) % kStraightDirections;
      const Word* const words = words_[straight].data();
      std::uint32_t at = position(from, straight);
      const std::uint32_t stride = position(from.stepped(diagonal), straight) - at;
      for (int steps = 1; steps <= branches; ++steps) {
        if (const Run run = scan(words, at += stride); run.ends_at_jump_point) {
          visit(from.stepped(diagonal, steps).stepped(straight, run.steps), straight);
        }
      }
    }
  }

  const GridMap& map_;
  int longest_diagonal_;
  std::array<std::vector<Word>, kDirections> words_;
};

}  // namespace navbench
