#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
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

// The move masks again, laid out so that a run in any direction is scanned 64 cells at a time. Each bit depends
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

  // What the scans from a jump point will read first, after a straight run. They would else wait for each in turn.
  void prefetch(Cell cell, unsigned arrival) const {
    const CellId id = map_.id(cell);
    map_.prefetch_moves(id);
    map_.prefetch_moves(map_.neighbour_behind(id, arrival));
    const unsigned before = (arrival + 3) % kStraightDirections;
    const unsigned after = (arrival + 1) % kStraightDirections;
    bitmaps_[before].at(cell).prefetch();
    bitmaps_[after].at(cell).prefetch();
    bitmaps_[kStraightDirections + before].at(cell).prefetch();
    bitmaps_[kStraightDirections + arrival % kStraightDirections].at(cell).prefetch();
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

  // The bits of 64 cells in a row, in one direction.
  struct Window {
    std::uint64_t stops = 0;  // the next step meets a wall or reaches a jump point
    std::uint64_t jumps = 0;  // the latter
  };

  // A cell is on one line in each direction, and its position on that rises by one with each step. Both are linear in x
  // and y, so they are kept in one word: | line | position |.
  using Place = std::int64_t;

  // The windows of neighbouring lines lie together, since the runs that branch from a diagonal read them in turn.
  struct Cursor {
    const Window* windows;
    std::size_t line_count;
    Place place;

    std::size_t window() const { return static_cast<std::uint32_t>(place) / 64 * line_count + (place >> 32); }
    int bit() const { return static_cast<int>(place & 63); }

    [[gnu::always_inline]] Run scan() const {
      const Window* at = windows + window();
      int steps = -bit();
      std::uint64_t stops = at->stops & UINT64_MAX << bit();
      for (; stops == 0; steps += 64) stops = (at += line_count)->stops;
      const int stop = std::countr_zero(stops);
      const bool is_jump = (at->jumps >> stop & 1) != 0;
      return {steps + stop + (is_jump ? 1 : 0), is_jump};
    }
    void prefetch() const { __builtin_prefetch(windows + window()); }
  };

  // The bits of one direction.
  class alignas(64) Bitmap {
   public:
    Bitmap() = default;
    Bitmap(const GridMap& map, unsigned direction);

    Cursor at(Cell cell) const { return {windows_.data(), line_count_, origin_ + cell.x * per_x_ + cell.y * per_y_}; }
    Place per_step(unsigned direction) const { return kStepX[direction] * per_x_ + kStepY[direction] * per_y_; }
    void set(Cell cell, bool stops, bool jumps);
    std::size_t bytes() const { return bytes_of(windows_); }

   private:
    std::vector<Window> windows_;
    std::size_t line_count_ = 0;
    Place origin_ = 0;
    Place per_x_ = 0;
    Place per_y_ = 0;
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
    Cursor one = bitmaps_[branches[0]].at(from);
    Cursor other = bitmaps_[branches[1]].at(from);
    const std::array strides{bitmaps_[branches[0]].per_step(leading), bitmaps_[branches[1]].per_step(leading)};
    for (; steps > 0; --steps) {
      if (found.is_nearly_full()) [[unlikely]] {
        found.hand_over(visit);
      }
      from = from.stepped(leading);
      one.place += strides[0];
      other.place += strides[1];
      found.note(from, branches[0], one.scan());
      found.note(from, branches[1], other.scan());
    }
  }

  std::array<Bitmap, kDirections> bitmaps_;
  const GridMap& map_;

  // With eight moves and no lone diagonals, what is forced depends only on the moves of the cell behind.
  bool has_plain_corners_;
  std::array<std::array<Moves, 256>, kStraightDirections> moves_after_{};
};

}  // namespace navbench
