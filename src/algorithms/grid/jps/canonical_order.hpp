#pragma once

#include "algorithms/grid/jps/jump_bitmaps.hpp"
#include "core/search/algorithm.hpp"
#include "core/search/octile.hpp"
#include "core/search/piece.hpp"

namespace navbench {

// Of all the shortest paths between two cells on open ground, jump point search follows one: a leading run, and then a
// straight one. These classes say which, and what it costs.

// Diagonal steps first, under the default costs.
struct DiagonalFirst {
  static constexpr Octile<Cost> octile = kDefaultOctile;

  explicit DiagonalFirst(const MovementRule& /*rule*/) {}

  static StraightRun leading_run(Cell from, Cell to) {
    const unsigned direction =
        to.y > from.y ? (to.x > from.x ? kSouthEast : kSouthWest) : (to.x > from.x ? kNorthEast : kNorthWest);
    return {direction, std::min(std::abs(to.x - from.x), std::abs(to.y - from.y))};
  }

  // The straight run, seen from its far end.
  static StraightRun last_run_backward(Cell from, Cell to) {
    const int dx = from.x - to.x;
    const int dy = from.y - to.y;
    const int surplus = std::abs(dx) - std::abs(dy);
    return {surplus > 0 ? (dx > 0 ? kEast : kWest) : (dy > 0 ? kSouth : kNorth), std::abs(surplus)};
  }

  template <class Visit>
  static void for_each_jump(const JumpBitmaps& bitmaps, Cell from, unsigned directions, Visit visit) {
    bitmaps.for_each_jump(from, directions, visit);
  }
};

// Likewise, for any cost of the diagonal. Pruning needs that to lie strictly between 1 and 2, so at those ends it is
// moved by one unit, which only decides between paths of equal cost.
struct DiagonalFirstAtAnyCost : DiagonalFirst {
  explicit DiagonalFirstAtAnyCost(const MovementRule& rule)
      : DiagonalFirst(rule),
        octile{kFineStraightCost, std::clamp<Cost>(std::llround(rule.diagonal_cost * kFineStraightCost),
                                                   kFineStraightCost + 1, 2 * kFineStraightCost - 1)} {}

  Octile<Cost> octile;
};

// With four moves.
struct VerticalFirst {
  static constexpr Octile<Cost> octile{1, 2};

  explicit VerticalFirst(const MovementRule& /*rule*/) {}

  static StraightRun leading_run(Cell from, Cell to) {
    return {to.y > from.y ? kSouth : kNorth, std::abs(to.y - from.y)};
  }
  static StraightRun last_run_backward(Cell from, Cell to) {
    return {from.x > to.x ? kEast : kWest, std::abs(from.x - to.x)};
  }

  template <class Visit>
  static void for_each_jump(const JumpBitmaps& bitmaps, Cell from, unsigned directions, Visit visit) {
    bitmaps.for_each_jump_of_four(from, directions, visit);
  }
};

// Makes a planner with the order that suits the map's movement rule.
template <template <class> class ConcretePlanner>
std::unique_ptr<Planner> construct_for_order(World& world, const Settings& settings) {
  if (world.rule().moves == MoveSet::four) return construct<ConcretePlanner<VerticalFirst>>(world, settings);
  if (world.rule().cost_is_length()) return construct<ConcretePlanner<DiagonalFirst>>(world, settings);
  return construct<ConcretePlanner<DiagonalFirstAtAnyCost>>(world, settings);
}

}  // namespace navbench
