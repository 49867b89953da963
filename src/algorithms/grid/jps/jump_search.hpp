#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "algorithms/grid/jps/jump_bitmaps.hpp"
#include "search/heap_queue.hpp"
#include "search/packed_cell.hpp"
#include "search/planner.hpp"

namespace navbench {

// A* over jump points, for JPS and JPS+. Between two of them a path runs diagonally first, then straight.
//
// Scans do not look for the goal. Instead each node tests whether that kind of run reaches it; if so, the node's f is
// the length of a path, and no f is less.
class JumpSearch {
 public:
  // A key is any number below `key_count` that names the cell.
  struct Jump {
    std::uint32_t key : 29;
    std::uint32_t arrival : 3;
    PackedCell place;
  };

  JumpSearch(const GridMap& map, const JumpBitmaps& bitmaps, std::size_t key_count)
      : map_(map), bitmaps_(bitmaps), slots_(key_count) {}

  // `key_of(cell)` names a jump point; `successors(jump, visit)` calls visit(Jump). False where time ran out.
  template <class KeyOf, class Successors>
  bool run(Cell start, Cell goal, KeyOf key_of, Successors successors, const SearchClock& clock, Answer& answer) {
    begin(start, goal);
    SearchStatistics& statistics = answer.statistics;
    std::uint32_t current = 0;
    for (; !sees_goal(nodes_[current].jump.place.cell()); current = pop()) {
      if (clock.expired_at(++statistics.expanded, [&] { return describe(current); })) return false;
      const Node node = nodes_[current];
      const auto relax = [&](Jump jump) {
        const Cost g = node.g + octile_cost(node.jump.place.cell(), jump.place.cell());
        if (improve({g, jump, current})) open_.push(g + octile_cost(jump.place.cell(), goal), slots_[jump.key]);
      };
      if (current != 0) {
        successors(node.jump, relax);
      } else {
        bitmaps_.for_each_jump(start, map_.moves(map_.id(start)),
                               [&](Cell cell, unsigned arrival) { relax(make_jump(key_of(cell), arrival, cell)); });
      }
      statistics.note_open(open_.size());
    }
    finish(current, answer);
    return true;
  }

  void sketch(Sketch& sketch) const;

  static Jump make_jump(std::uint32_t key, unsigned arrival, Cell cell) { return {key, arrival, PackedCell::of(cell)}; }

 private:
  struct Node {
    Cost g;
    Jump jump;
    std::uint32_t parent;
    bool closed = false;
  };

  // A slot counts only if its node points back at the key, so slots are never cleared. The start has no key.
  bool improve(const Node& node) {
    std::uint32_t& slot = slots_[node.jump.key];
    if (slot != 0 && slot < nodes_.size() && nodes_[slot].jump.key == node.jump.key) {
      if (node.g >= nodes_[slot].g) return false;
      assert(!nodes_[slot].closed);  // the heuristic is consistent
      nodes_[slot] = node;
    } else {
      slot = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back(node);
    }
    ++generated_;
    return true;
  }

  std::uint32_t pop() {
    std::uint32_t slot = open_.pop();
    while (nodes_[slot].closed) slot = open_.pop();
    nodes_[slot].closed = true;
    return slot;
  }

  bool sees_goal(Cell from) const {
    const int dx = from.x - goal_.x;
    const int dy = from.y - goal_.y;
    const int surplus = std::abs(dx) - std::abs(dy);
    const unsigned side = surplus > 0 ? (dx > 0 ? kEast : kWest) : (dy > 0 ? kSouth : kNorth);
    return std::abs(surplus) <= goal_reach_[side] && diagonal_is_free(from);
  }

  Expansion describe(std::uint32_t slot) const;
  void begin(Cell start, Cell goal);
  bool diagonal_is_free(Cell from) const;
  void finish(std::uint32_t last, Answer& answer) const;

  const GridMap& map_;
  const JumpBitmaps& bitmaps_;
  Cell goal_;
  std::array<int, kStraightDirections> goal_reach_{};  // free steps from the goal
  std::vector<std::uint32_t> slots_;
  std::vector<Node> nodes_;
  HeapQueue<std::uint32_t> open_;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench
