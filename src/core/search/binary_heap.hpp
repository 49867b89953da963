#pragma once

#include <cstdint>

#include "core/base/min_heap.hpp"

namespace navbench {

// Gives a MinHeap the interface of a CalendarQueue, for `queue=heap`: the papers had a binary heap.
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
