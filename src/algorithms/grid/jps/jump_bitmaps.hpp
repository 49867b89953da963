#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/world/world.hpp"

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

// The move masks again, laid out so that a run in any direction is scanned 56 cells at a time. Each bit depends
// on a few cells alone; no distance is stored.
class JumpBitmaps final : public Index {
 public:
  static constexpr std::string_view kName = "jump bitmaps";

  explicit JumpBitmaps(World& world);

  // As moves_after_jump(), for a cell at which a run in this direction did stop.
  Moves moves_from_jump_point(CellId cell, unsigned arrival) const {
    if (!has_plain_corners_) return moves_after_jump(map_, cell, arrival);
    return map_.moves(cell) & moves_after_[arrival][map_.moves(map_.neighbour_behind(cell, arrival))];
  }

  // Calls visit(jump point, direction of arrival) for the first jump point on each straight run that a path may take:
  // from the cell itself, or from any cell along a diagonal.
  template <class Visit>
  void for_each_jump(Cell from, unsigned directions, Visit visit) const {
    Found found;
    for (const unsigned straight : Directions(directions & 0x0F)) found.note(from, straight, scan(from, straight));
    for (const unsigned diagonal : Directions(directions & 0xF0)) {
      const Run along = scan(from, diagonal);
      // A diagonal can end at a jump point only on a grid with lone diagonals.
      if (along.ends_at_jump_point) visit(from.stepped(diagonal, along.steps), diagonal);
      scan_branches(from, diagonal, along.steps - (along.ends_at_jump_point ? 1 : 0),
                    {diagonal % kStraightDirections, (diagonal + 1) % kStraightDirections}, found, visit);
    }
    found.hand_over(visit);
  }

  // Likewise with four moves: from the cell itself, or from any cell above or below it.
  template <class Visit>
  void for_each_jump_of_four(Cell from, unsigned directions, Visit visit) const {
    Found found;
    constexpr unsigned kHorizontal = 1U << kEast | 1U << kWest;
    for (const unsigned along : Directions(directions & kHorizontal)) found.note(from, along, scan(from, along));
    for (const unsigned vertical : Directions(directions & ~kHorizontal)) {
      scan_branches(from, vertical, scan(from, vertical).steps, {kEast, kWest}, found, visit);
    }
    found.hand_over(visit);
  }

  // How many steps can be taken before a wall.
  int free_steps(Cell from, unsigned direction) const;

  IndexSize size() const override;

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

  struct Run {
    int steps;
    bool ends_at_jump_point;
  };

  // A position in the bits of one direction.
  struct Cursor {
    const std::uint8_t* stops;
    const std::uint8_t* jumps;
    std::uint32_t position;

    // A window starts at the position's byte and not at its word, so that few runs need a second one.
    static std::uint64_t window(const std::uint8_t* bytes, std::uint32_t at) {
      static_assert(std::endian::native == std::endian::little);
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes + at / 8, sizeof bits);
      return bits >> at % 8;
    }

    [[gnu::always_inline]] Run scan() const {
      std::uint32_t at = position;
      std::uint64_t bits = window(stops, at);
      while (bits == 0) bits = window(stops, at += 56);
      const int to_stop = std::countr_zero(bits);
      const bool is_jump = (window(jumps, at) >> to_stop & 1) != 0;
      return {static_cast<int>(at - position) + to_stop + (is_jump ? 1 : 0), is_jump};
    }
  };

  // The bits of one direction. Positions rise by one with each step in it.
  struct Bitmap {
    std::vector<std::uint8_t> stops;  // the next step meets a wall or reaches a jump point
    std::vector<std::uint8_t> jumps;  // the latter
    std::int32_t origin = 0;
    std::int32_t per_x = 0;
    std::int32_t per_y = 0;

    std::uint32_t position(Cell cell) const { return origin + cell.x * per_x + cell.y * per_y; }
    std::int32_t per_step(unsigned direction) const { return kStepX[direction] * per_x + kStepY[direction] * per_y; }
    Cursor at(Cell cell) const { return {stops.data(), jumps.data(), position(cell)}; }
  };

  // Whether a run ends at a jump point is hard to predict, so each is written down, and kept by counting it.
  class Found {
   public:
    void note(Cell from, unsigned direction, Run run) {
      runs_[count_] = {from.x, from.y, direction, run.steps};
      count_ += run.ends_at_jump_point ? 1 : 0;
    }
    bool is_nearly_full() const { return count_ + 2 > runs_.size(); }

    template <class Visit>
    void hand_over(Visit& visit) {
      for (const Entry& run : std::span(runs_.data(), std::exchange(count_, 0))) {
        visit(Cell{run.x, run.y}.stepped(run.direction, run.steps), run.direction);
      }
    }

   private:
    struct Entry {
      int x;
      int y;
      unsigned direction;
      int steps;
    };
    std::array<Entry, 64> runs_;
    std::size_t count_ = 0;
  };

  // Sets the cell's bits, which are clear.
  void mark(Cell cell);

  Run scan(Cell from, unsigned direction) const { return bitmaps_[direction].at(from).scan(); }

  // Scans in two directions from each of the next cells in the leading one.
  template <class Visit>
  void scan_branches(Cell from, unsigned leading, int steps, std::array<unsigned, 2> branches, Found& found,
                     Visit& visit) const {
    std::array cursors{bitmaps_[branches[0]].at(from), bitmaps_[branches[1]].at(from)};
    const std::array strides{bitmaps_[branches[0]].per_step(leading), bitmaps_[branches[1]].per_step(leading)};
    for (; steps > 0; --steps) {
      if (found.is_nearly_full()) [[unlikely]] {
        found.hand_over(visit);
      }
      from = from.stepped(leading);
      for (std::size_t i = 0; i < branches.size(); ++i) {
        cursors[i].position += strides[i];
        found.note(from, branches[i], cursors[i].scan());
      }
    }
  }

  const GridMap& map_;
  std::array<Bitmap, kDirections> bitmaps_;

  // With eight moves and no lone diagonals, what is forced depends only on the moves of the cell behind.
  bool has_plain_corners_;
  std::array<std::array<Moves, 256>, kStraightDirections> moves_after_{};
};

}  // namespace navbench
