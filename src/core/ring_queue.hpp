#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace navbench {

// First in, first out, in memory that stays in the cache.
template <class T>
class RingQueue {
 public:
  bool empty() const { return head_ == tail_; }
  const T& front() const { return slots_[head_ & mask_]; }
  void pop() { ++head_; }
  void clear() { head_ = tail_ = 0; }

  void push(T item) {
    if (tail_ - head_ > mask_) [[unlikely]] {
      grow();
    }
    slots_[tail_++ & mask_] = item;
  }

 private:
  static constexpr std::size_t kFirstCapacity = 256;

  void grow() {
    std::rotate(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(head_ & mask_), slots_.end());
    head_ = 0;
    tail_ = slots_.size();
    slots_.resize(2 * slots_.size());
    mask_ = slots_.size() - 1;
  }

  std::vector<T> slots_ = std::vector<T>(kFirstCapacity);
  std::size_t mask_ = kFirstCapacity - 1;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace navbench
