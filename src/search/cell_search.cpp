#include "search/cell_search.hpp"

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

}  // namespace navbench
