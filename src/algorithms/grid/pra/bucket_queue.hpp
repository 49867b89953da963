#pragma once

#include <array>
#include <bit>

#include "core/base/arena.hpp"
#include "core/base/min_heap.hpp"

namespace navbench {

// For integer keys that never fall below the last one popped: a ring with a stack for each key (Dial, 1969). Keys that
// are too far ahead for the ring wait in a heap. It sorts nothing, and PRA* measured 4% longer with a CalendarQueue.
template <class Item>
class BucketQueue {
  enum class EntryId : std::uint32_t {};

  struct Entry {
    Item item;
    EntryId below;
  };

 public:
  static constexpr std::size_t kEntryBytes = sizeof(Entry);

  void clear(std::uint32_t least_key) {
    current_ = least_key;
    filled_ = {};
    in_ring_ = 0;
    entries_.clear();
    far_.clear();
  }

  void push(std::uint32_t key, Item item) {
    assert(key >= current_);
    if (key - current_ >= kRing) [[unlikely]] {
      return far_.push(key, item);
    }
    const std::uint32_t slot = key % kRing;
    const std::uint64_t bit = std::uint64_t{1} << slot % 64;
    // Whether the stack is empty is hard to predict. All bits set are kNo.
    const std::uint32_t if_empty = 0U - static_cast<std::uint32_t>((filled_[slot / 64] & bit) == 0);
    tops_[slot] = entries_.add({item, static_cast<EntryId>(number(tops_[slot]) | if_empty)});
    filled_[slot / 64] |= bit;
    ++in_ring_;
  }

  Item pop() {
    assert(size() > 0);
    const std::uint32_t key = in_ring_ > 0 ? least_in_ring() : UINT32_MAX;
    if (!far_.empty() && far_.top().key < key) [[unlikely]] {
      current_ = far_.top().key;
      return far_.pop().value;
    }
    current_ = key;
    const std::uint32_t slot = key % kRing;
    const Entry& top = entries_[tops_[slot]];
    tops_[slot] = top.below;
    filled_[slot / 64] ^= std::uint64_t{top.below == kNo<EntryId>} << slot % 64;
    --in_ring_;
    return top.item;
  }

  std::size_t size() const { return in_ring_ + far_.size(); }

 private:
  static constexpr std::uint32_t kRing = 2048;

  std::uint32_t least_in_ring() const {
    for (std::uint32_t key = current_;; key = (key | 63) + 1) {
      if (const std::uint64_t ahead = filled_[key % kRing / 64] >> key % 64; ahead != 0)
        return key + std::countr_zero(ahead);
    }
  }

  std::uint32_t current_ = 0;
  std::size_t in_ring_ = 0;
  std::array<std::uint64_t, kRing / 64> filled_{};
  std::array<EntryId, kRing> tops_{};
  Arena<EntryId, Entry> entries_;
  MinHeap<std::uint32_t, Item> far_;
};

}  // namespace navbench
