#include "core/search/cell_labels.hpp"

namespace navbench {
namespace {

constexpr Moves worth_trying(unsigned arrival, unsigned parent_moves) {
  Moves worth = 0;
  for (unsigned move = 0; move < kDirections; ++move) {
    const int x = kStepX[arrival] + kStepX[move];
    const int y = kStepY[arrival] + kStepY[move];
    bool offered = x == 0 && y == 0;
    for (unsigned direct = 0; direct < kDirections; ++direct) {
      offered = offered || (has(parent_moves, direct) && kStepX[direct] == x && kStepY[direct] == y);
    }
    if (!offered) worth |= 1U << move;
  }
  return worth;
}

}  // namespace

const std::array<std::array<Moves, 256>, kDirections> kWorthTrying = [] {
  std::array<std::array<Moves, 256>, kDirections> table{};
  for (unsigned arrival = 0; arrival < kDirections; ++arrival) {
    for (unsigned moves = 0; moves < 256; ++moves) table[arrival][moves] = worth_trying(arrival, moves);
  }
  return table;
}();

CellLabels::CellLabels(World& world, LabelOptions options)
    : map_(world.grid()),
      labels_(map_.id_count(), UINT64_MAX),
      kept_when_closed_(options.may_reopen ? ~kOpen : ~(kOpen | kCostMask)),
      octile_(octile_of(map_.rule())) {
  assert(can_hold(map_.rule()));
  for (unsigned direction = 0; direction < kDirections; ++direction) {
    steps_[direction] = {OpenCell::step(map_, direction),
                         static_cast<Label>(octile_.step(direction)) << kCostShift | direction};
  }
}

void CellLabels::begin_search(CellId start) {
  if (age_ == 0) {
    std::ranges::fill(labels_, UINT64_MAX);
    age_ = kOldest;
  }
  labels_[start] = --age_ << kAgeShift | kOpen;
}

}  // namespace navbench
