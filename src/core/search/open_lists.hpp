#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/search/binary_heap.hpp"
#include "core/search/calendar_queue.hpp"
#include "core/search/octile.hpp"
#include "core/search/packed_cell.hpp"
#include "core/search/search_clock.hpp"

// Open lists for searches on cells, each with its heuristic. They have:
//
//   begin(start)   forgets the last search, and holds the start
//   pop(is_open)   the cell with the least f; the list is not empty
//   dropped()      how many entries of closed cells it has dropped, to spare popping them
//   prepare(cell)  returns what push() needs to know of the cell just popped
//   push(parent, direction, g, neighbour)
//   f(g, cell)     for a trace
//   make_room()    for the pushes of the next kExpansionsPerRound expansions
namespace navbench {

inline constexpr std::uint64_t kExpansionsPerRound = SearchClock::kStepsPerCheck;

// For a heuristic under which a step increases f by one of a few fixed amounts: octile, Chebyshev or none. Popped f
// never falls, so one FIFO per amount stays sorted, and no heap is needed. Cells at the current f wait on a stack,
// which favours those nearest the goal. On game maps, A* measured 1.3 times as long with a CalendarQueue.
class QueuePerIncrease {
  struct Entry {
    Cost f;
    OpenCell cell;
  };

 public:
  static constexpr std::size_t kEntryBytes = sizeof(Entry);

  QueuePerIncrease(Octile<Cost> steps, Octile<Cost> heuristic);
  QueuePerIncrease(const QueuePerIncrease&) = delete;
  QueuePerIncrease& operator=(const QueuePerIncrease&) = delete;

  QueuePerIncrease& towards(Cell aim) {
    aim_ = aim;
    return *this;
  }

  [[gnu::noinline]] void begin(OpenCell start);
  [[gnu::noinline]] void make_room();
  Cost f(Cost g, OpenCell cell) const { return g + heuristic_(cell.cell(), aim_); }

  static constexpr std::uint64_t dropped() { return 0; }
  OpenCell pop(auto /*is_open*/) {
    if (tails_[kStack] == heads_[kStack]) advance();
    return (--tails_[kStack])->cell;
  }

  struct Parent {
    Cost f;
    const std::uint8_t* queue_of_step;
  };
  Parent prepare(OpenCell cell) const {
    // Without a heuristic, all zones are alike.
    return {current_f_, queue_of_step_[heuristic_.straight == 0 ? 0 : zone_of(cell.cell(), aim_)].data()};
  }

  void push(Parent parent, unsigned direction, Cost /*g*/, OpenCell next) {
    const unsigned queue = parent.queue_of_step[direction];
    assert(tails_[queue] < storage_[queue].data() + storage_[queue].size());
    *tails_[queue]++ = {parent.f + increases_[queue], next};
  }

 private:
  static constexpr unsigned kStack = 0;
  static constexpr unsigned kMaxQueues = 6;

  // Within one of these zones round the aim, each direction increases f by one amount.
  static constexpr std::size_t kZones = 3 * 3 * 5;
  static unsigned zone_of(Cell cell, Cell aim) {
    const int dx = cell.x - aim.x;
    const int dy = cell.y - aim.y;
    const auto sign = [](int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); };
    return 15 * sign(dx) + 5 * sign(dy) + std::clamp(std::abs(dx) - std::abs(dy), -2, 2) + kZones / 2;
  }

  [[gnu::noinline]] void advance();
  void reserve(unsigned queue, std::size_t more);

  Octile<Cost> heuristic_;
  Cell aim_;
  Cost current_f_ = 0;  // less that of the start
  unsigned queue_count_ = 1;
  std::array<Cost, kMaxQueues> increases_{};
  std::array<std::array<std::uint8_t, kDirections>, kZones> queue_of_step_{};
  std::array<Entry*, kMaxQueues> heads_{};
  std::array<Entry*, kMaxQueues> tails_{};
  std::array<std::vector<Entry>, kMaxQueues> storage_;
};

// For any other order. `priority(g, cell)` is the key in the queue.
template <class Queue, class Priority>
struct PriorityList {
  static constexpr std::size_t kEntryBytes = Queue::kEntryBytes;

  Queue& queue;
  Priority priority;

  void begin(OpenCell start) {
    queue.clear(priority(0, start));
    queue.push(priority(0, start), start);
  }
  static void make_room() {}
  auto f(auto g, OpenCell cell) const { return f_of(priority(g, cell)); }
  OpenCell pop(auto is_open) { return queue.pop(is_open); }
  std::uint64_t dropped() const { return queue.dropped(); }

  struct Parent {};
  static Parent prepare(OpenCell /*cell*/) { return {}; }
  void push(Parent /*parent*/, unsigned /*direction*/, auto g, OpenCell next) { queue.push(priority(g, next), next); }
};

template <class Queue, class Priority>
PriorityList(Queue&, Priority) -> PriorityList<Queue, Priority>;

// Is made and aimed like QueuePerIncrease, for any step costs and any queue.
template <class Number, template <class, class> class Queue>
class OctileList {
 public:
  OctileList(Octile<Number> steps, Octile<Number> heuristic)
      : heuristic_(heuristic), queue_(static_cast<double>(steps.straight)) {}

  auto towards(Cell aim) {
    return PriorityList{queue_, [h = heuristic_, aim](Number g, OpenCell cell) { return g + h(cell.cell(), aim); }};
  }

 private:
  Octile<Number> heuristic_;
  Queue<Number, OpenCell> queue_;
};

}  // namespace navbench
