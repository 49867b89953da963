#pragma once

#include "search/octile.hpp"
#include "search/packed_cell.hpp"
#include "search/planner.hpp"

namespace navbench {

// What a search knows of each cell, in one word: | age | g + 1 | direction of arrival |.
// Age counts down from one search to the next, and closing a cell zeroes its g. So "unseen, or open with a greater g"
// is a single comparison.
class CellLabels {
 public:
  using Label = std::uint64_t;

  explicit CellLabels(const GridMap& map);

  // Forgets the last search, and returns the label of a start.
  Label begin_search();

  const GridMap& map() const { return map_; }
  Label* data() { return labels_.data(); }

  static Cost g(Label label) { return static_cast<Cost>((label & kCostMask) >> kCostShift) - 1; }
  static unsigned arrival(Label label) { return label & kArrivalMask; }
  static bool is_closed(Label label) { return (label & kCostMask) == 0; }
  static Label closed(Label label) { return label & ~kCostMask; }
  static bool is_shorter(Label label, Label than) { return (label | kArrivalMask) < than; }
  static Label before_step(Label label) { return label & ~kArrivalMask; }

  // What a step adds to a cell, and to its label before_step().
  struct Step {
    std::uint64_t to_cell;
    Label to_label;
  };
  const Step& step(unsigned direction) const { return steps_[direction]; }

  // Of a cell that is not closed yet.
  Expansion describe(Cell cell, Cost estimate) const;
  void sketch(Sketch& sketch) const;

  // Appends the ends and bends of the way that the search found.
  void append_path(Cell start, Cell end, Path& path) const;

 private:
  static constexpr int kCostShift = 3;
  static constexpr int kAgeShift = 48;
  static constexpr Label kArrivalMask = (Label{1} << kCostShift) - 1;
  static constexpr Label kCostMask = (Label{1} << kAgeShift) - 1 - kArrivalMask;
  static constexpr Label kOldest = UINT64_MAX >> kAgeShift;
  static_assert(kMaxCells * kDiagonalCost < (kCostMask >> kCostShift));

  const GridMap& map_;
  IdVector<CellId, Label> labels_;
  std::array<Step, kDirections> steps_{};
  Label age_ = kOldest;
};

}  // namespace navbench
