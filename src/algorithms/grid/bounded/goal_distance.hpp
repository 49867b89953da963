#pragma once

#include <cmath>

#include "core/search/octile.hpp"

namespace navbench {

// The cost of crossing open ground to the goal, under any movement rule. It is a consistent heuristic.
template <class Number>
struct GoalDistance {
  Octile<Number> octile;
  Cell goal;
  bool counts_hexagons = false;

  Number operator()(Cell cell) const {
    return counts_hexagons ? hexagon_distance(cell, goal) * octile.straight : octile(cell, goal);
  }

  // The weight goes into the costs of the two steps, where rounding it cannot break a tie.
  GoalDistance times(double weight) const {
    const auto weighted = [&](Number cost) {
      return static_cast<Number>(std::floor(weight * static_cast<double>(cost)));
    };
    const Number straight = weighted(octile.straight);
    return {{straight, std::min(weighted(octile.diagonal), 2 * straight)}, goal, counts_hexagons};
  }
};

template <class Labels>
GoalDistance<typename Labels::Number> distance_to(Cell goal, const Labels& labels) {
  return {labels.octile(), goal, labels.map().rule().is_on_hexagons()};
}

}  // namespace navbench
