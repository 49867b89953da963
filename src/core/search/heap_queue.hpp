#pragma once

#include <vector>

#include "core/base/min_heap.hpp"
#include "core/search/octile.hpp"

namespace navbench {

// A heap that items at the current f bypass.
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

// A plain binary heap, as the papers had, in the form of the other queues.
template <class Key, class Item>
class BinaryHeap {
 public:
  static constexpr std::size_t kEntryBytes = sizeof(typename MinHeap<Key, Item>::Entry);

  explicit BinaryHeap(double /*step*/ = 0) {}

  void clear(Key /*first*/) { heap_.clear(); }
  void push(Key key, Item item) { heap_.push(key, item); }
  Item pop() { return heap_.pop().value; }
  Item pop(auto /*is_live*/) { return pop(); }
  static constexpr std::uint64_t dropped() { return 0; }
  std::size_t size() const { return heap_.size(); }

 private:
  MinHeap<Key, Item> heap_;
};

}  // namespace navbench
