#pragma once

#include <bit>
#include <unordered_map>
#include <vector>

#include "core/world/cell.hpp"

namespace navbench {

// A value for each cell of an endless grid, which is 0 until it is written. Cells are stored in square blocks.
template <class Value>
class SparseGrid {
 public:
  Value get(Cell cell) const {
    const auto block = blocks_.find(block_of(cell));
    return block == blocks_.end() ? Value{} : values_[block->second + within_block(cell)];
  }

  // The reference lasts until the next call.
  Value& at(Cell cell) {
    if (values_.empty() || block_of(cell) != latest_.first) {
      const auto [block, is_new] = blocks_.try_emplace(block_of(cell), values_.size());
      if (is_new) values_.resize(values_.size() + kSide * kSide);
      latest_ = *block;
    }
    return values_[latest_.second + within_block(cell)];
  }

 private:
  static constexpr int kShift = 5;
  static constexpr std::size_t kSide = 1 << kShift;

  static std::uint64_t block_of(Cell cell) {
    return std::bit_cast<std::uint64_t>(Cell{cell.x >> kShift, cell.y >> kShift});
  }
  static std::size_t within_block(Cell cell) { return (cell.y & (kSide - 1)) * kSide + (cell.x & (kSide - 1)); }

  std::unordered_map<std::uint64_t, std::size_t> blocks_;  // where each starts among the values
  std::pair<std::uint64_t, std::size_t> latest_;
  std::vector<Value> values_;
};

}  // namespace navbench
