#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "algorithms/grid/jps/canonical_order.hpp"
#include "core/base/arena.hpp"
#include "core/search/calendar_queue.hpp"
#include "core/search/packed_cell.hpp"
#include "core/search/planner.hpp"

namespace navbench {

// A key is any number below `key_count` that names the cell.
struct Jump {
  std::uint32_t key : 29;
  std::uint32_t arrival : 3;
  PackedCell place;
};

inline Jump make_jump(std::uint32_t key, unsigned arrival, Cell cell) { return {key, arrival, PackedCell::of(cell)}; }

// A* over jump points, for JPS and JPS+. Between two of them a path runs as the canonical order says.
//
// Scans do not look for the goal. Instead each node tests whether that kind of run reaches it; if so, the node's f is
// the length of a path, and no f is less.
template <class Order>
class JumpSearch {
 public:
  JumpSearch(const GridMap& map, const JumpBitmaps& bitmaps, std::size_t key_count)
      : map_(map),
        bitmaps_(bitmaps),
        order_(map.rule()),
        has_node_(key_count / 64 + 1),
        slots_(key_count),
        open_(kUsualJump * static_cast<double>(order_.octile.straight)) {}

  // `key_of(cell)` names a jump point; `successors(jump, visit)` calls visit(Jump), which says whether it was opened.
  // False where time ran out.
  template <class KeyOf, class Successors>
  [[gnu::flatten]] bool run(Cell start, Cell goal, KeyOf key_of, Successors successors, const SearchClock& clock,
                            Answer& answer) {
    begin(start, goal);
    SearchStatistics& statistics = answer.statistics;
    std::uint32_t current = 0;
    for (; !sees_goal(nodes_[current].jump.place.cell()); current = pop()) {
      if (clock.expired_at(++statistics.expanded, [&] { return describe(current); })) return false;
      const Jump from = nodes_[current].jump;
      const Cost from_g = nodes_[current].g;
      const auto relax = [&](Jump jump) {
        const Cost g = from_g + order_.octile(from.place.cell(), jump.place.cell());
        const std::uint32_t slot = improve({g, jump, current});
        if (slot != 0) open_.push(g + order_.octile(jump.place.cell(), goal), slot);
        return slot != 0;
      };
      if (current != 0) {
        successors(from, relax);
      } else {
        Order::for_each_jump(bitmaps_, start, map_.moves(map_.id(start)),
                             [&](Cell cell, unsigned arrival) { relax(make_jump(key_of(cell), arrival, cell)); });
      }
      statistics.note_open(generated_ - popped_);
    }
    finish(current, answer);
    clear_keys();
    return true;
  }

  void sketch(Sketch& sketch) const {
    for (const Node& node : nodes_) {
      if (node.closed) sketch.expanded.push_back({node.jump.place.cell().centre()});
    }
  }

 private:
  static constexpr double kUsualJump = 8;  // in cells

  struct Node {
    Cost g;
    Jump jump;
    std::uint32_t parent;
    bool closed = false;
  };

  // Returns the node's slot, or else 0, which is that of the start. The start has no key.
  std::uint32_t improve(const Node& node) {
    std::uint64_t& word = has_node_[node.jump.key / 64];
    const std::uint64_t bit = std::uint64_t{1} << node.jump.key % 64;
    if ((word & bit) == 0) {
      ++generated_;
      const std::uint32_t slot = slots_[node.jump.key] = nodes_.add(node);
      word |= bit;
      return slot;
    }
    const std::uint32_t slot = slots_[node.jump.key];
    if (node.g >= nodes_[slot].g) return 0;
    assert(!nodes_[slot].closed);  // the heuristic is consistent
    nodes_[slot] = node;
    ++generated_;
    return slot;
  }

  void clear_keys() {
    for (const Node& node : nodes_) has_node_[node.jump.key / 64] = 0;
    has_keys_ = false;
  }

  std::uint32_t pop() {
    std::uint32_t slot = 0;
    do {
      slot = open_.pop([](std::uint32_t) { return true; });
      ++popped_;
    } while (nodes_[slot].closed);
    nodes_[slot].closed = true;
    return slot;
  }

  bool sees_goal(Cell from) const {
    const auto [side, steps] = Order::last_run_backward(from, goal_);
    return steps <= goal_reach_[side] && leading_run_is_free(from);
  }

  void begin(Cell start, Cell goal) {
    goal_ = goal;
    for (unsigned side = 0; side < kStraightDirections; ++side) goal_reach_[side] = bitmaps_.free_steps(goal, side);
    if (has_keys_) clear_keys();  // the last search did not finish
    has_keys_ = true;
    nodes_.clear();
    nodes_.add({0, make_jump(0, 0, start), 0});
    open_.clear(order_.octile(start, goal));
    generated_ = popped_ = 1;
  }

  bool leading_run_is_free(Cell from) const {
    const auto [direction, steps] = Order::leading_run(from, goal_);
    return steps <= bitmaps_.free_steps(from, direction);
  }

  Expansion describe(std::uint32_t slot) const {
    const Node& node = nodes_[slot];
    const Cell cell = node.jump.place.cell();
    return {slot,
            slot == 0 ? Expansion::kNoParent : node.parent,
            {cell.centre()},
            order_.octile.in_cells(node.g),
            order_.octile.in_cells(node.g + order_.octile(cell, goal_))};
  }

  void finish(std::uint32_t last, Answer& answer) const {
    std::vector<Point>& points = answer.path.points;
    points.push_back(goal_.centre());
    Cell to = goal_;
    for (std::uint32_t slot = last;; slot = nodes_[slot].parent) {
      const Cell from = nodes_[slot].jump.place.cell();
      const auto [direction, steps] = Order::leading_run(from, to);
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

  const GridMap& map_;
  const JumpBitmaps& bitmaps_;
  [[no_unique_address]] Order order_;
  Cell goal_;
  std::array<int, kStraightDirections> goal_reach_{};  // free steps from the goal
  // A bit for each key. It stays in the cache, and spares reading the slot of a new key, which does not.
  std::vector<std::uint64_t> has_node_;
  bool has_keys_ = false;
  std::vector<std::uint32_t> slots_;  // by key
  Arena<std::uint32_t, Node> nodes_;
  CalendarQueue<Cost, std::uint32_t> open_;
  std::uint64_t generated_ = 0;
  std::uint64_t popped_ = 0;
};

}  // namespace navbench
