#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/world/cell.hpp"

namespace navbench {

// Some steps in one direction.
struct Leg {
  unsigned direction;
  int steps;
};

// The leg that heads straight for a target, as on open ground: diagonal if that move is legal, and else along the axis
// on which the target is farther.
inline Leg leg_towards(Cell from, Moves moves, Cell target) {
  const int dx = target.x - from.x;
  const int dy = target.y - from.y;
  const unsigned west = dx < 0 ? 1 : 0;
  const unsigned north = dy < 0 ? 1 : 0;
  const unsigned diagonal = kSouthEast + 2 * north + (west ^ north);
  const unsigned straight = std::abs(dx) >= std::abs(dy) ? kEast + 2 * west : kSouth + 2 * north;
  const int shorter = std::min(std::abs(dx), std::abs(dy));
  const bool is_diagonal = shorter > 0 && has(moves, diagonal);
  return {is_diagonal ? diagonal : straight, is_diagonal ? shorter : std::abs(dx) + std::abs(dy) - shorter};
}

// What a row says of the targets from one rank up to that of the next run: | first rank | symbol | steps |.
class MoveRun {
 public:
  static constexpr std::uint32_t kMaxRanks = 1 << 20;
  // The symbol for leg_towards(), cut to the run's steps. The other symbols are directions.
  static constexpr unsigned kTowardsTarget = kDirections;

  MoveRun() = default;
  MoveRun(std::uint32_t first_rank, unsigned symbol, unsigned steps) : word_(first_rank << 12 | symbol << 8 | steps) {}

  bool starts_by(std::uint32_t rank) const { return word_ <= (rank << 12 | 0xFFF); }

  Leg leg(Cell from, Moves moves, Cell target) const {
    const unsigned symbol = word_ >> 8 & 0xF;
    const int steps = static_cast<int>(word_ & 0xFF);
    const Leg direct = leg_towards(from, moves, target);
    const bool is_direct = symbol == kTowardsTarget;
    return {is_direct ? direct.direction : symbol, is_direct ? std::min(steps, direct.steps) : steps};
  }

 private:
  std::uint32_t word_ = 0;
};

}  // namespace navbench
