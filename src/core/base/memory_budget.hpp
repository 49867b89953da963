#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "core/base/fixed_array.hpp"

namespace navbench {

// Holds the peak memory of an index's build under its `memory` parameter. A build pays before it allocates. It keeps
// whatever grows large in a BudgetedArray, and pays for the rest with spend() or append().
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t megabytes) : megabytes_(megabytes) {}

  // Throws Unsupported. What a build frees on the heap may stay with the process, so that is never refunded.
  void spend(std::size_t bytes);

  // To one of many short lists. It pays a quarter more than their capacity, for the gaps that they leave as they move.
  template <class T>
  void append(std::vector<T>& list, const T& item) {
    if (list.size() == list.capacity()) {
      const std::size_t more = list.size() / 2 + 4;
      spend(more * sizeof(T) * 5 / 4);
      list.reserve(list.size() + more);
    }
    list.push_back(item);
  }

 private:
  friend class BudgetedPages;

  std::size_t megabytes_;
  std::size_t spent_ = 0;
};

// Memory straight from the system, of which only the part in use is resident, and all of which goes back when it is
// freed. A vector that grows would hold its items twice.
class BudgetedPages {
 public:
  explicit BudgetedPages(MemoryBudget& budget) : budget_(budget) {}
  BudgetedPages(const BudgetedPages&) = delete;
  BudgetedPages& operator=(const BudgetedPages&) = delete;
  ~BudgetedPages();

  void* data() const { return first_; }
  // Keeps the contents, but may move them. Throws Unsupported.
  void make_room(std::size_t bytes) {
    if (bytes > paid_) grow(bytes);
  }
  // To an owner that may outlive the budget. They stay paid for.
  std::shared_ptr<const void> release();

 private:
  void grow(std::size_t bytes);

  MemoryBudget& budget_;
  std::byte* first_ = nullptr;
  std::size_t paid_ = 0;
  std::size_t mapped_ = 0;
};

// A growing array that takes no more memory than its items do, even while it moves.
template <class T>
class BudgetedArray {
  static_assert(std::is_trivially_destructible_v<T> && std::is_trivially_copy_constructible_v<T>);

 public:
  explicit BudgetedArray(MemoryBudget& budget, std::size_t size = 0) : pages_(budget) {
    pages_.make_room(size * sizeof(T));
    while (size_ < size) push_back({});
  }

  T& push_back(T item) {
    pages_.make_room((size_ + 1) * sizeof(T));
    return *std::construct_at(data() + size_++, item);
  }

  T& operator[](std::size_t position) const {
    assert(position < size_);
    return data()[position];
  }
  T& back() const { return (*this)[size_ - 1]; }
  T* data() const { return static_cast<T*>(pages_.data()); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  std::size_t size() const { return size_; }

  // Without a copy. This array is then empty.
  FixedArray<T> release() { return {std::static_pointer_cast<const T>(pages_.release()), std::exchange(size_, 0)}; }

 private:
  BudgetedPages pages_;
  std::size_t size_ = 0;
};

}  // namespace navbench
