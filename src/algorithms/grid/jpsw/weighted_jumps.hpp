#pragma once

#include "core/search/step_costs.hpp"

namespace navbench {

// The pruning of weighted jump point search, worked out for every cell.
//
// A move from a cell is pruned where the cell's parent reaches the move's end more cheaply within the 3x3 block, or as
// cheaply with a better last step: a straight one beats a diagonal, and with four moves a horizontal one beats a
// vertical. Every cell has an optimal last step that no other beats, and no optimal way into that step's first cell
// prunes it. So it does not matter which of several optimal ways a search keeps.
class WeightedJumps final : public Index {
 public:
  static constexpr std::string_view kName = "weighted jumps";

  // Straight steps of one cost, through cells that leave a path no other choice.
  struct Run {
    std::uint16_t steps : 15;
    std::uint16_t is_dead_end : 1;
  };

  // Throws Unsupported.
  explicit WeightedJumps(World& world);

  Moves successors(CellId cell, unsigned arrival) const { return cells_[cell].successors[arrival]; }
  // The first step is legal.
  Run run(CellId from, unsigned straight) const { return cells_[from].runs[straight]; }

  IndexSize size() const override { return {bytes_of(cells_), {}}; }

 private:
  using Successors = std::array<Moves, kDirections>;  // by the direction of arrival

  struct Entry {
    Successors successors{};
    std::array<Run, kStraightDirections> runs{};
  };

  Successors prune(Cell centre) const;
  void measure_runs(unsigned straight);

  const GridMap& map_;
  const StepCosts& costs_;
  IdVector<CellId, Entry> cells_;
};

}  // namespace navbench
