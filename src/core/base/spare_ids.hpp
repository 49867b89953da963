#pragma once

#include <vector>

#include "core/base/ids.hpp"

namespace navbench {

// The unused ids of an index that is edited. Planners size their memory by the number of ids, and are made again when
// it grows, so it grows in large steps.
template <class Id>
class SpareIds {
 public:
  explicit SpareIds(std::size_t used) : count_(used) { grow(); }

  // Used or not.
  std::size_t count() const { return count_; }

  Id take() {
    if (spare_.empty()) grow();
    const Id id = spare_.back();
    spare_.pop_back();
    return id;
  }
  void give_back(Id id) { spare_.push_back(id); }

  // So that so many can be taken while count() stays as it is.
  void reserve(std::size_t wanted) {
    if (spare_.size() < wanted) grow(wanted);
  }

 private:
  void grow(std::size_t wanted = 0) {
    const std::size_t old_count = count_;
    count_ = (old_count + wanted) * 5 / 4 + 64;
    for (std::size_t id = count_; id-- > old_count;) spare_.push_back(static_cast<Id>(id));
  }

  std::size_t count_;
  std::vector<Id> spare_;
};

}  // namespace navbench
