#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/clock.hpp"
#include "grid/heap_queue.hpp"

// Open lists for searches on cells, each with its heuristic. They have:
//
//   begin(start)   forgets the last search, and holds the start
//   pop()          the cell with the least f; the list is not empty
//   from(cell)     a function that pushes the neighbours of the cell just popped: (direction, g, neighbour)
//   estimate(cell) the heuristic
//   make_room()    for the pushes of the next kExpansionsPerRound expansions
namespace navbench {

inline constexpr std::uint64_t kExpansionsPerRound = Stopwatch::kStepsPerLook;

// A cell's id and coordinates in one word, so that one addition steps all three.
class OpenCell {
 public:
  OpenCell() = default;
  OpenCell(CellId id, Cell cell) : word_(number(id) + pack(0, cell.x, cell.y)) {}

  static std::uint64_t pack(std::int64_t id, std::int64_t x, std::int64_t y) {
    return static_cast<std::uint64_t>(id + x * (std::int64_t{1} << 32) + y * (std::int64_t{1} << 48));
  }
  OpenCell operator+(std::uint64_t packed_step) const {
    OpenCell sum = *this;
    sum.word_ += packed_step;
    return sum;
  }

  CellId id() const { return static_cast<CellId>(static_cast<std::uint32_t>(word_)); }
  Cell cell() const { return {static_cast<std::uint16_t>(word_ >> 32), static_cast<int>(word_ >> 48)}; }

 private:
  std::uint64_t word_ = 0;
};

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

  auto from(OpenCell cell) {
    return [this, f = current_f_, &queues = queue_of_step_[zone_of(cell.cell(), aim_)]](unsigned direction, Cost,
                                                                                        OpenCell next) {
      const unsigned queue = queues[direction];
      *tails_[queue]++ = {f + rises_[queue], next};
    };
  }

 private:
  static constexpr unsigned kStack = 0;
  static constexpr unsigned kMostQueues = 6;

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
  std::array<Cost, kMostQueues> rises_{};
  std::array<std::array<std::uint8_t, kDirections>, kZones> queue_of_step_{};
  std::array<Entry*, kMostQueues> heads_{};
  std::array<Entry*, kMostQueues> tails_{};
  std::array<std::vector<Entry>, kMostQueues> storage_;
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
  auto from(OpenCell /*cell*/) {
    return [this](unsigned, Cost g, OpenCell next) { queue.push(g + estimate(next), next); };
  }
};

template <class Estimate>
HeapOpenList(HeapQueue<OpenCell>&, Estimate) -> HeapOpenList<Estimate>;

}  // namespace navbench
