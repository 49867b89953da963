#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/heap_queue.hpp"
#include "search/packed_cell.hpp"
#include "search/search_clock.hpp"

// Open lists for searches on cells, each with its heuristic. They have:
//
//   begin(start)   forgets the last search, and holds the start
//   pop()          the cell with the least f; the list is not empty
//   prepare(cell)  returns what push() needs to know of the cell just popped
//   push(parent, direction, g, neighbour)
//   estimate(cell) the heuristic
//   make_room()    for the pushes of the next kExpansionsPerRound expansions
namespace navbench {

inline constexpr std::uint64_t kExpansionsPerRound = SearchClock::kStepsPerCheck;

// For a heuristic under which a step raises f by one of a few fixed amounts: octile, Chebyshev or none. Popped f never
// falls, so one FIFO per amount stays sorted, and no heap is needed. Cells at the current f wait on a stack, which
// favours those nearest the goal.
class RiseQueues {
  struct Entry {
    Cost f;
    OpenCell cell;
  };

 public:
  static constexpr std::size_t kEntryBytes = sizeof(Entry);

  explicit RiseQueues(Cost (*heuristic)(Cell, Cell));
  RiseQueues(const RiseQueues&) = delete;
  RiseQueues& operator=(const RiseQueues&) = delete;

  RiseQueues& towards(Cell aim) {
    aim_ = aim;
    return *this;
  }

  void begin(OpenCell start);
  void make_room();
  Cost estimate(OpenCell cell) const { return heuristic_(cell.cell(), aim_); }

  OpenCell pop() {
    if (tails_[kStack] == heads_[kStack]) advance();
    return (--tails_[kStack])->cell;
  }

  struct Parent {
    Cost f;
    const std::uint8_t* queue_of_step;
  };
  Parent prepare(OpenCell cell) const { return {current_f_, queue_of_step_[zone_of(cell.cell(), aim_)].data()}; }

  void push(Parent parent, unsigned direction, Cost /*g*/, OpenCell next) {
    const unsigned queue = parent.queue_of_step[direction];
    assert(tails_[queue] < storage_[queue].data() + storage_[queue].size());
    *tails_[queue]++ = {parent.f + rises_[queue], next};
  }

 private:
  static constexpr unsigned kStack = 0;
  static constexpr unsigned kMaxQueues = 6;

  // Within one of these zones round the aim, each direction has one rise.
  static constexpr std::size_t kZones = 3 * 3 * 5;
  static unsigned zone_of(Cell cell, Cell aim) {
    const int dx = cell.x - aim.x;
    const int dy = cell.y - aim.y;
    return 15 * std::clamp(dx, -1, 1) + 5 * std::clamp(dy, -1, 1) + std::clamp(std::abs(dx) - std::abs(dy), -2, 2) +
           kZones / 2;
  }

  void advance();
  void reserve(unsigned queue, std::size_t more);

  Cost (*heuristic_)(Cell, Cell);
  Cell aim_;
  Cost current_f_ = 0;  // less that of the start
  unsigned queue_count_ = 1;
  std::array<Cost, kMaxQueues> rises_{};
  std::array<std::array<std::uint8_t, kDirections>, kZones> queue_of_step_{};
  std::array<Entry*, kMaxQueues> heads_{};
  std::array<Entry*, kMaxQueues> tails_{};
  std::array<std::vector<Entry>, kMaxQueues> storage_;
};

// For any other heuristic: a function of an OpenCell.
template <class Estimate>
struct HeapOpenList {
  static constexpr std::size_t kEntryBytes = HeapQueue<OpenCell>::kEntryBytes;

  HeapQueue<OpenCell>& queue;
  Estimate estimate;

  void begin(OpenCell start) {
    queue.clear(estimate(start));
    queue.push(estimate(start), start);
  }
  static void make_room() {}
  OpenCell pop() { return queue.pop(); }
  struct Parent {};
  static Parent prepare(OpenCell /*cell*/) { return {}; }
  void push(Parent /*parent*/, unsigned /*direction*/, Cost g, OpenCell next) { queue.push(g + estimate(next), next); }
};

template <class Estimate>
HeapOpenList(HeapQueue<OpenCell>&, Estimate) -> HeapOpenList<Estimate>;

}  // namespace navbench
