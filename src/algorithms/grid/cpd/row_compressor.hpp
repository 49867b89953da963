#pragma once

#include <span>
#include <vector>

#include "algorithms/grid/cpd/first_move_search.hpp"
#include "algorithms/grid/cpd/runs.hpp"
#include "core/search/packed_cell.hpp"

namespace navbench {

// For each symbol, how many steps are right for all of some targets.
struct SymbolSteps {
  StepCounts by_direction = ~StepCounts{};
  std::uint8_t towards_target = kMaxSteps;

  friend SymbolSteps common(SymbolSteps a, SymbolSteps b) {
    return {a.by_direction < b.by_direction ? a.by_direction : b.by_direction,
            std::min(a.towards_target, b.towards_target)};
  }

  std::uint8_t of(unsigned symbol) const { return symbol < kDirections ? by_direction[symbol] : towards_target; }
  // 0 where the targets share no symbol.
  std::uint8_t max() const {
    StepCounts folded = by_direction;
    for (const int bits : {32, 16, 8}) {
      const auto upper = std::bit_cast<StepCounts>(std::bit_cast<std::uint64_t>(folded) >> bits);
      folded = folded > upper ? folded : upper;
    }
    return std::max<std::uint8_t>(folded[0], towards_target);
  }
};

// Turns the first moves from one source into runs. A run grows while its targets share a symbol. But the more it has,
// the fewer steps they share, and the more look-ups a path needs. So it also ends once it wastes too many of those.
class RowCompressor {
 public:
  // The targets have consecutive ranks.
  RowCompressor(std::uint32_t first_rank, std::size_t target_count, std::vector<MoveRun>& runs)
      : runs_(runs), first_rank_(first_rank), max_waste_(kMaxWaste * static_cast<float>(target_count)) {}

  static constexpr std::size_t kBlockSize = 16;

  // The next targets. Most blocks join the run whole.
  void add_block(std::span<const SymbolSteps> targets, SymbolSteps shared) {
    if (common(run_, shared).max() > 0) return add(shared, targets.size());
    for (const SymbolSteps& target : targets) add(target, 1);
  }

  void end_run() {
    unsigned symbol = 0;
    while (run_.of(symbol) < run_.max()) ++symbol;
    runs_.emplace_back(first_rank_, symbol, run_.max());
    first_rank_ += std::exchange(size_, 0);
    run_ = {};
    least_look_ups_ = 0;
  }

 private:
  // In look-ups for each step, as a mean over all targets. On a game map, this cap measured half as many runs again as
  // none, and a seventh of the look-ups.
  static constexpr float kMaxWaste = 0.003F;

  void add(SymbolSteps targets, std::size_t count) {
    assert(targets.max() > 0);
    const float look_ups = static_cast<float>(count) / static_cast<float>(targets.max());
    const float affordable = least_look_ups_ + look_ups + max_waste_;
    if (size_ > 0 && static_cast<float>(size_ + count) > affordable * static_cast<float>(common(run_, targets).max()))
      end_run();
    run_ = common(run_, targets);
    size_ += static_cast<std::uint32_t>(count);
    least_look_ups_ += look_ups;
  }

  std::vector<MoveRun>& runs_;
  std::uint32_t first_rank_;
  float max_waste_;
  std::uint32_t size_ = 0;
  SymbolSteps run_;
  float least_look_ups_ = 0;  // for one step towards each of its targets, had each block a run of its own
};

// Appends the row of a source. The targets are the cells of its component, by rank.
template <class Search>
[[gnu::flatten]] void append_row(Search& search, OpenCell source, Moves moves, std::span<const OpenCell> targets,
                                 std::uint32_t first_rank, std::vector<MoveRun>& runs) {
  search.run(source.id());
  RowCompressor compressor(first_rank, targets.size(), runs);
  std::array<SymbolSteps, RowCompressor::kBlockSize> block;
  while (!targets.empty()) {
    const std::size_t count = std::min(block.size(), targets.size());
    SymbolSteps shared;
    for (std::size_t i = 0; i < count; ++i) {
      const StepCounts& counts = search.counts(targets[i].id());
      const Leg direct = leg_towards(source.cell(), moves, targets[i].cell());
      const std::uint8_t steps = counts[direct.direction];
      block[i] = {counts, static_cast<std::uint8_t>(steps >= direct.steps ? kMaxSteps : steps)};
      shared = common(shared, block[i]);
      search.forget(targets[i].id());
    }
    compressor.add_block({block.data(), count}, shared);
    targets = targets.subspan(count);
  }
  compressor.end_run();
}

}  // namespace navbench
