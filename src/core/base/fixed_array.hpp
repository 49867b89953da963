#pragma once

#include <cassert>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace navbench {

// An array that no longer changes. It holds either a vector or a part of a saved index, which is then not copied.
template <class T>
class FixedArray {
 public:
  using value_type = T;

  FixedArray() = default;
  explicit FixedArray(std::vector<T> items) : size_(items.size()) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
    first_ = {owner, owner->data()};
  }
  FixedArray(std::shared_ptr<const T> first, std::size_t size) : first_(std::move(first)), size_(size) {}

  const T& operator[](std::size_t position) const {
    assert(position < size_);
    return first_.get()[position];
  }
  const T* data() const { return first_.get(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  std::size_t size() const { return size_; }
  // The items from this position on, which share the memory.
  FixedArray from(std::size_t position) const { return {{first_, data() + position}, size_ - position}; }

 private:
  std::shared_ptr<const T> first_;
  std::size_t size_ = 0;
};

}  // namespace navbench
