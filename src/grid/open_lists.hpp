#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "core/min_heap.hpp"
#include "core/ring_queue.hpp"
#include "grid/octile.hpp"

// Open lists for searches on the grid. Each has clear(f of the start), push(f, item) and pop().
namespace navbench {

struct OpenCell {
  CellId id;
  PackedCell place;
};

// For searches in which a step raises f by one of a few fixed amounts. Popped f never falls, so one FIFO per amount
// stays sorted, and no heap is needed. Cells at the current f wait on a stack, which favours those nearest the goal.
template <Cost... kRises>
class RiseQueues {
  struct Entry {
    Cost f;
    OpenCell cell;
  };

 public:
  static constexpr std::size_t kEntryBytes = sizeof(Entry);

  void clear(Cost f) {
    current_f_ = f;
    current_.clear();
    for (auto& queue : queues_) queue.clear();
  }

  void push(Cost f, OpenCell cell) {
    if (f == current_f_) {
      current_.push_back(cell);
    } else {
      queues_[kQueueOfRise[(f - current_f_) >> kRiseShift]].push({f, cell});
    }
  }

  OpenCell pop() {
    if (current_.empty()) advance();
    const OpenCell cell = current_.back();
    current_.pop_back();
    return cell;
  }

 private:
  // The amounts differ in the bits above this one.
  static constexpr int kRiseShift = 13;
  static constexpr auto kQueueOfRise = [] {
    std::array<std::uint8_t, (std::max({kRises...}) >> kRiseShift) + 1> table{};
    std::uint8_t queue = 0;
    ((table[kRises >> kRiseShift] = queue++), ...);
    return table;
  }();

  void advance() {
    current_f_ = INT64_MAX;
    for (const auto& queue : queues_) current_f_ = std::min(current_f_, queue.empty() ? INT64_MAX : queue.front().f);
    for (auto& queue : queues_) {
      for (; !queue.empty() && queue.front().f == current_f_; queue.pop()) current_.push_back(queue.front().cell);
    }
    assert(!current_.empty());
  }

  Cost current_f_ = 0;
  std::vector<OpenCell> current_;
  std::array<RingQueue<Entry>, sizeof...(kRises)> queues_;
};

// With no heuristic.
using DijkstraQueues = RiseQueues<kStraightCost, kDiagonalCost>;

// With the octile heuristic.
using OctileQueues = RiseQueues<2 * kStraightCost - kDiagonalCost, 2 * (kDiagonalCost - kStraightCost), kDiagonalCost,
                                2 * kStraightCost, 2 * kDiagonalCost>;

// For any other search. Items at the current f bypass the heap.
template <class Item>
class HeapQueue {
 public:
  static constexpr std::size_t kEntryBytes = sizeof(typename MinHeap<Cost, Item>::Entry);

  void clear(Cost f) {
    current_f_ = f;
    current_.clear();
    heap_.clear();
  }

  void push(Cost f, Item item) {
    if (f == current_f_) {
      current_.push_back(item);
    } else {
      heap_.push(f, item);
    }
  }

  Item pop() {
    // An inconsistent heuristic may have pushed something below the current f.
    if (!current_.empty() && (heap_.empty() || heap_.top().key >= current_f_)) {
      const Item item = current_.back();
      current_.pop_back();
      return item;
    }
    const auto least = heap_.pop();
    if (current_.empty()) current_f_ = least.key;
    return least.value;
  }

  std::size_t size() const { return current_.size() + heap_.size(); }

 private:
  Cost current_f_ = 0;
  std::vector<Item> current_;
  MinHeap<Cost, Item> heap_;
};

}  // namespace navbench
