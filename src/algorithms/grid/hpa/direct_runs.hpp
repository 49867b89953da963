#pragma once

#include <optional>

#include "algorithms/grid/jps/canonical_order.hpp"
#include "core/search/step_costs.hpp"

namespace navbench {

// Paths that need no search: two runs of steps, as on open ground, in either order.
class DirectRuns {
 public:
  struct Way {
    Cell bend;
    double cost;
  };

  explicit DirectRuns(World& world)
      : map_(world.grid()), costs_(world.index<StepCosts>()), bitmaps_(world.index<JumpBitmaps>()) {}

  const StepCosts& costs() const { return costs_; }
  int free_steps(Cell from, unsigned direction) const { return bitmaps_.free_steps(from, direction); }

  // The cheaper of the two, where one is legal.
  std::optional<Way> between(Cell from, Cell to) const {
    const bool has_four_moves = map_.rule().moves == MoveSet::four;
    const StraightRun leading =
        has_four_moves ? VerticalFirst::leading_run(from, to) : DiagonalFirst::leading_run(from, to);
    StraightRun straight =
        has_four_moves ? VerticalFirst::last_run_backward(from, to) : DiagonalFirst::last_run_backward(from, to);
    straight.direction = opposite(straight.direction);
    const std::optional<Way> one = follow(from, leading, straight);
    if ((one && map_.rule().is_uniform()) || leading.steps == 0 || straight.steps == 0) return one;
    const std::optional<Way> other = follow(from, straight, leading);
    return !other || (one && one->cost <= other->cost) ? one : other;
  }

  // Of a legal run.
  double cost_of(Cell from, StraightRun run) const {
    if (map_.rule().is_uniform()) return run.steps * costs_.bound().step(run.direction);
    double cost = 0;
    for (int i = 0; i < run.steps; ++i) cost += costs_.step(map_.id(from.stepped(run.direction, i)), run.direction);
    return cost;
  }

 private:
  std::optional<Way> follow(Cell from, StraightRun first, StraightRun second) const {
    const auto is_free = [&](Cell cell, StraightRun run) {
      return run.steps == 0 || run.steps <= free_steps(cell, run.direction);
    };
    const Cell bend = from.stepped(first.direction, first.steps);
    if (!is_free(from, first) || !is_free(bend, second)) return std::nullopt;
    return Way{bend, cost_of(from, first) + cost_of(bend, second)};
  }

  const GridMap& map_;
  const StepCosts& costs_;
  const JumpBitmaps& bitmaps_;
};

}  // namespace navbench
