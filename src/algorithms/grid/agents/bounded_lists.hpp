#pragma once

#include <algorithm>
#include <array>

#include "core/base/min_heap.hpp"
#include "core/search/octile.hpp"
#include "core/search/packed_cell.hpp"

// Open lists in which no one operation takes long, once they are warm. QueuePerIncrease and CalendarQueue now and then
// move a whole frontier, which made the longest call of TBA* three times as long at ten times the area.
namespace navbench {

// Under the octile heuristic, a step increases f by one of six amounts. Popped f never falls, so a FIFO for each amount
// stays sorted. Cells at the current f wait on a stack, which favours those nearest the goal.
class RingPerIncrease {
 public:
  struct Entry {
    Cost key;
    OpenCell value;
  };

  explicit RingPerIncrease(Octile<Cost> steps) {
    const auto [straight, diagonal] = steps;
    increases_ = {2 * straight - diagonal, 2 * diagonal - 2 * straight, diagonal, 2 * straight, 2 * diagonal};
    std::ranges::sort(increases_);
  }

  void clear(Cost first_f) {
    current_f_ = first_f;
    stack_.clear();
    for (Ring& ring : rings_) ring.head = ring.tail = 0;
    fronts_.fill(kNone);
  }

  void push(Cost f, OpenCell cell) {
    if (f == current_f_) return stack_.push_back(cell);
    std::size_t which = 0;
    for (std::size_t i = 0; i + 1 < kRings; ++i) which += f - current_f_ > increases_[i] ? 1 : 0;
    assert(f - current_f_ == increases_[which]);
    Ring& ring = rings_[which];
    if (ring.tail - ring.head > ring.mask) [[unlikely]] {
      ring.grow();
    }
    ring.at(ring.tail++) = {f, cell};
    fronts_[which] = std::min(fronts_[which], f);
  }

  // It is not empty.
  Entry pop() {
    if (!stack_.empty()) {
      const OpenCell cell = stack_.back();
      stack_.pop_back();
      return {current_f_, cell};
    }
    std::size_t which = 0;
    for (std::size_t i = 1; i < kRings; ++i) which = fronts_[i] < fronts_[which] ? i : which;
    Ring& ring = rings_[which];
    const Entry least = ring.at(ring.head++);
    fronts_[which] = ring.head == ring.tail ? kNone : ring.at(ring.head).key;
    current_f_ = least.key;
    soon_ = ring.at(ring.head + kLead).value.id();
    return least;
  }

  // A guess at a cell that will be popped a little later.
  CellId soon() const { return soon_; }

 private:
  static constexpr std::size_t kLead = 4;
  static constexpr std::size_t kRings = 5;
  static constexpr Cost kNone = INT64_MAX;

  struct Ring {
    std::vector<Entry> slots = std::vector<Entry>(1024);
    std::size_t mask = 1023;
    std::size_t head = 0;
    std::size_t tail = 0;

    Entry& at(std::size_t position) { return slots[position & mask]; }
    // With a copy of itself behind it, each position finds its entry under the longer mask too.
    [[gnu::noinline]] void grow() {
      slots.resize(2 * (mask + 1));
      std::copy_n(slots.begin(), mask + 1, slots.begin() + static_cast<std::ptrdiff_t>(mask + 1));
      mask = slots.size() - 1;
    }
  };

  std::array<Cost, kRings> increases_{};
  std::array<Ring, kRings> rings_;
  std::array<Cost, kRings> fronts_{};  // the least f of each ring
  std::vector<OpenCell> stack_;
  Cost current_f_ = 0;
  CellId soon_{};
};

// For any step costs.
class CellHeap : public MinHeap<double, OpenCell> {
 public:
  explicit CellHeap(Octile<double> /*steps*/) {}

  void clear(double /*first_f*/) { MinHeap::clear(); }
  CellId soon() const { return empty() ? CellId{} : top().value.id(); }
};

}  // namespace navbench
