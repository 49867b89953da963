#pragma once

#include <span>
#include <vector>

#include "core/geometry/path.hpp"
#include "core/world/grid_map.hpp"

namespace navbench {

// Steps in one direction.
struct StraightRun {
  unsigned direction;
  int steps;
};

// What one call of an agent hands over: its next steps, and perhaps none.
class Piece {
 public:
  bool empty() const { return runs_.empty(); }
  std::span<const StraightRun> runs() const { return runs_; }

  void clear() { runs_.clear(); }
  void add(unsigned direction, int steps = 1) {
    if (!empty() && runs_.back().direction == direction) {
      runs_.back().steps += steps;
    } else {
      runs_.push_back({direction, steps});
    }
  }
  // For one that was added from its end.
  void reverse() { std::ranges::reverse(runs_); }

  // Returns the path's last cell. Throws WrongAnswer unless it runs from that cell between centres of the map's cells.
  Cell assign(const Path& path, Cell from, const GridMap& map);
  // Throws WrongAnswer.
  void require_legal(Cell from, const GridMap& map) const;

 private:
  std::vector<StraightRun> runs_;
};

// Writes a walk into a path as it goes, with a point at each turn.
class WalkWriter {
 public:
  WalkWriter(Cell start, Path& path) : points_(path.points), at_(start) { points_.push_back(start.centre()); }

  Cell at() const { return at_; }
  std::uint64_t steps() const { return steps_; }

  void go(StraightRun run) {
    at_ = at_.stepped(run.direction, run.steps);
    steps_ += run.steps;
    if (run.direction == heading_) points_.pop_back();
    points_.push_back(at_.centre());
    heading_ = run.direction;
  }

 private:
  std::vector<Point>& points_;
  Cell at_;
  std::uint64_t steps_ = 0;
  unsigned heading_ = kDirections;
};

}  // namespace navbench
