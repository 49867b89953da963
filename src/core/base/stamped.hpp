#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/ids.hpp"

namespace navbench {

// A set of ids that empties in O(1).
template <class Id>
class StampedSet {
 public:
  explicit StampedSet(std::size_t size) : stamps_(size, 0) {}

  void clear() {
    if (++now_ != 0) return;
    std::fill(stamps_.begin(), stamps_.end(), 0);
    now_ = 1;
  }
  bool contains(Id id) const { return stamps_[number(id)] == now_; }

  // True where the id is new.
  bool insert(Id id) {
    const bool is_new = !contains(id);
    stamps_[number(id)] = now_;
    return is_new;
  }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t now_ = 1;
};

// An array whose elements all return to T{} in O(1).
template <class Id, class T>
class StampedArray {
  struct Slot {
    T value{};
    std::uint32_t stamp = 0;
  };

 public:
  static constexpr std::size_t kSlotBytes = sizeof(Slot);

  explicit StampedArray(std::size_t size) : slots_(size) {}

  void reset() {
    if (++now_ != 0) return;
    std::fill(slots_.begin(), slots_.end(), Slot{});
    now_ = 1;
  }

  T& operator[](Id id) {
    Slot& slot = slots_[number(id)];
    if (slot.stamp != now_) slot = {T{}, now_};
    return slot.value;
  }

 private:
  std::vector<Slot> slots_;
  std::uint32_t now_ = 1;
};

}  // namespace navbench
