#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/ids.hpp"

namespace navbench {

// Many short lists, stored end to end and numbered from 0.
template <class T>
class Lists {
 public:
  Lists() = default;

  // Sorts (list, item) pairs into `count` lists, keeping their order within each.
  Lists(std::size_t count, const std::vector<std::pair<std::uint32_t, T>>& pairs)
      : starts_(count + 2, 0), items_(pairs.size()) {
    for (const auto& [list, item] : pairs) ++starts_[list + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [list, item] : pairs) items_[starts_[list + 1]++] = item;
    starts_.pop_back();
  }

  // Items join the unfinished last list until close_list().
  void add(const T& item) { items_.push_back(item); }
  void close_list() { starts_.push_back(static_cast<std::uint32_t>(items_.size())); }

  std::span<const T> operator[](std::size_t list) const {
    assert(list < size());
    return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
  }
  std::size_t size() const { return starts_.size() - 1; }
  std::size_t item_count() const { return items_.size(); }
  std::size_t bytes() const { return bytes_of(starts_, items_); }

  // For saving and loading.
  auto arrays() { return std::tie(starts_, items_); }
  auto arrays() const { return std::tie(starts_, items_); }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<T> items_;
};

}  // namespace navbench
