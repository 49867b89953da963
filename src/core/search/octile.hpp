#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "core/world/movement_rule.hpp"

namespace navbench {

// Integer costs keep ties exact.
using Cost = std::int64_t;

// The cost of crossing open ground, with as many diagonal steps as help.
template <class Number>
struct Octile {
  Number straight = 0;
  Number diagonal = 0;

  Number operator()(Cell a, Cell b) const {
    const int dx = std::abs(a.x - b.x);
    const int dy = std::abs(a.y - b.y);
    // With both a minimum and a maximum, GCC makes a branch, and that is hard to predict.
    return (dx + dy) * straight + std::min(dx, dy) * (diagonal - 2 * straight);
  }
  Number step(unsigned direction) const { return direction < kStraightDirections ? straight : diagonal; }
  double in_cells(Number cost) const { return static_cast<double>(cost) / static_cast<double>(straight); }
};

// The ratio is a convergent of the square root of 2, just above it, so two paths compare as their true lengths do
// unless they differ by some 80,000 diagonal steps.
inline constexpr Cost kStraightCost = 80782;
inline constexpr Cost kDiagonalCost = 114243;
inline constexpr Octile<Cost> kDefaultOctile{kStraightCost, kDiagonalCost};

inline Cost octile_cost(Cell a, Cell b) { return kDefaultOctile(a, b); }

// A straight step costs this much where the diagonal cost has at most five decimals, and else far more.
inline constexpr Cost kDecimalStraightCost = 100'000;
inline constexpr Cost kFineStraightCost = Cost{1} << 30;

// Of a rule without terrain costs.
inline Octile<Cost> octile_of(const MovementRule& rule) {
  const double diagonal = rule.diagonal_distance();
  if (diagonal == std::numbers::sqrt2) return kDefaultOctile;
  const double scaled = diagonal * kDecimalStraightCost;
  const Cost straight = std::abs(scaled - std::round(scaled)) < 1e-6 ? kDecimalStraightCost : kFineStraightCost;
  return {straight, std::llround(diagonal * static_cast<double>(straight))};
}

}  // namespace navbench
