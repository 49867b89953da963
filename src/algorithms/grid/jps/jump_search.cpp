#include "algorithms/grid/jps/jump_search.hpp"

#include <algorithm>

namespace navbench {
namespace {

struct DiagonalRun {
  unsigned direction;
  int steps;
};

DiagonalRun diagonal_towards(Cell from, Cell to) {
  const unsigned direction =
      to.y > from.y ? (to.x > from.x ? kSouthEast : kSouthWest) : (to.x > from.x ? kNorthEast : kNorthWest);
  return {direction, std::min(std::abs(to.x - from.x), std::abs(to.y - from.y))};
}

}  // namespace

void JumpSearch::begin(Cell start, Cell goal) {
  goal_ = goal;
  for (unsigned side = 0; side < kStraightDirections; ++side) goal_reach_[side] = bitmaps_.free_steps(goal, side);
  nodes_.assign(1, {0, make_jump(0, 0, start), 0});
  open_.clear(octile_cost(start, goal));
  generated_ = 1;
}

bool JumpSearch::diagonal_is_free(Cell from) const {
  const auto [direction, steps] = diagonal_towards(from, goal_);
  return steps <= bitmaps_.free_steps(from, direction);
}

Expansion JumpSearch::describe(std::uint32_t slot) const {
  const Node& node = nodes_[slot];
  const Cell cell = node.jump.place.cell();
  return {slot,
          slot == 0 ? Expansion::kNoParent : node.parent,
          {cell.centre()},
          in_cells(node.g),
          in_cells(node.g + octile_cost(cell, goal_))};
}

void JumpSearch::sketch(Sketch& sketch) const {
  for (const Node& node : nodes_) {
    if (node.closed) sketch.expanded.push_back({node.jump.place.cell().centre()});
  }
}

void JumpSearch::finish(std::uint32_t last, Answer& answer) const {
  std::vector<Point>& points = answer.path.points;
  points.push_back(goal_.centre());
  Cell to = goal_;
  for (std::uint32_t slot = last;; slot = nodes_[slot].parent) {
    const Cell from = nodes_[slot].jump.place.cell();
    const auto [direction, steps] = diagonal_towards(from, to);
    if (const Cell bend = from.stepped(direction, steps); bend != from && bend != to) points.push_back(bend.centre());
    points.push_back(from.centre());
    to = from;
    if (slot == 0) break;
  }
  std::ranges::reverse(points);
  answer.proven = true;
  answer.statistics.generated = generated_;
  answer.statistics.memory_bytes = bytes_of(nodes_) + answer.statistics.peak_open * decltype(open_)::kEntryBytes;
}

}  // namespace navbench
