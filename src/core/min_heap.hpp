#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

namespace navbench {

// A binary heap without decrease-key: searches push again and skip the stale entry when it surfaces.
template <class Key, class Value>
class MinHeap {
 public:
  struct Entry {
    Key key;
    Value value;
  };

  bool empty() const { return entries_.empty(); }
  std::size_t size() const { return entries_.size(); }
  const Entry& top() const { return entries_.front(); }
  void clear() { entries_.clear(); }

  void push(Key key, Value value) {
    entries_.emplace_back();
    rise(entries_.size() - 1, {key, value});
  }

  // The hole sinks to a leaf before the last entry rises from there, so the descent has no branch to mispredict.
  Entry pop() {
    assert(!empty());
    const Entry least = entries_.front();
    const Entry last = entries_.back();
    const std::size_t remaining = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < remaining; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(entries_[child + 1].key < entries_[child].key);
      entries_[hole] = entries_[child];
      hole = child;
    }
    // Where the last entry itself moved up, the hole is its old place.
    if (hole != remaining) rise(hole, last);
    entries_.pop_back();
    return least;
  }

 private:
  // Of equal keys the newest ends on top, which leads A* to the goal across plateaus.
  void rise(std::size_t hole, Entry entry) {
    while (hole > 0) {
      const std::size_t parent = (hole - 1) / 2;
      if (entries_[parent].key < entry.key) break;
      entries_[hole] = entries_[parent];
      hole = parent;
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace navbench
