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

    bool operator==(const Run&) const = default;
  };

  explicit WeightedJumps(World& world);

  // Only a cheapest way into a cell may prune its successors, so rounding must not swallow a step. Throws Unsupported.
  void require_modest_costs() const;

  Moves successors(CellId cell, unsigned arrival) const { return cells_[cell].successors[arrival]; }
  // The first step is legal.
  Run run(CellId from, unsigned straight) const { return cells_[from].runs[straight]; }

  IndexSize size() const override { return {bytes_of(cells_), {}}; }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class KnownBlocks;
  class Updater;
  using Successors = std::array<Moves, kDirections>;  // by the direction of arrival

  struct Entry {
    Successors successors{};
    std::array<Run, kStraightDirections> runs{};
  };

  void build(const BuildMonitor& monitor);
  bool is_too_dear(CellId cell) const;
  Successors prune(Cell centre) const;
  // From the run that starts a step ahead.
  Run measure_run(CellId cell, unsigned straight) const;

  const GridMap& map_;
  const StepCosts& costs_;
  IdVector<CellId, Entry> cells_;
  bool has_modest_costs_ = true;  // else the cells mean nothing
};

}  // namespace navbench
