#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/base/ids.hpp"
#include "core/base/lists.hpp"

namespace navbench {

// As Lists, but any one can be replaced. A list that grows moves to the end.
template <class T>
class EditableLists {
 public:
  EditableLists() = default;
  explicit EditableLists(const Lists<T>& lists) { copy_from(lists); }

  std::span<const T> operator[](std::size_t list) const {
    return {items_.data() + ranges_[list].first, ranges_[list].size};
  }
  std::size_t size() const { return ranges_.size(); }
  std::size_t item_count() const { return live_; }
  std::size_t bytes() const { return bytes_of(ranges_, items_); }

  void resize(std::size_t count) { ranges_.resize(count); }

  // Closes the gaps, and leaves room, so that it is long until an assignment has to copy everything.
  void compact() {
    const EditableLists old = std::exchange(*this, {});
    items_.reserve(old.max_items());
    copy_from(old);
  }

  // The items lie elsewhere.
  void assign(std::size_t list, std::span<const T> items) {
    Range& range = ranges_[list];
    live_ += items.size() - range.size;
    if (items.size() > range.size) {
      range.first = static_cast<std::uint32_t>(items_.size());
      items_.resize(items_.size() + items.size());
    }
    range.size = static_cast<std::uint32_t>(items.size());
    std::ranges::copy(items, items_.begin() + range.first);
    if (items_.size() > max_items()) compact();
  }

  // For saving and loading.
  auto arrays() { return std::tie(ranges_, items_, live_); }
  auto arrays() const { return std::tie(ranges_, items_, live_); }

 private:
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
  };

  std::size_t max_items() const { return 2 * live_ + ranges_.size(); }

  template <class Others>
  void copy_from(const Others& lists) {
    ranges_.reserve(lists.size());
    for (std::size_t list = 0; list < lists.size(); ++list) {
      ranges_.push_back({static_cast<std::uint32_t>(items_.size()), static_cast<std::uint32_t>(lists[list].size())});
      items_.insert(items_.end(), lists[list].begin(), lists[list].end());
    }
    live_ = items_.size();
  }

  std::vector<Range> ranges_;
  std::vector<T> items_;
  std::size_t live_ = 0;
};

}  // namespace navbench
