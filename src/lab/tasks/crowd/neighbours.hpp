#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// Finds the units near a point, at a cost that does not depend on how many there are.
class Neighbours {
 public:
  // Anything that has a position will do for a unit.
  void file(const auto& units, double reach) {
    squares_per_length_ = 1 / reach;
    mask_ = std::bit_ceil(2 * units.size() + 2) - 1;
    starts_.assign(mask_ + 3, 0);
    squares_.resize(units.size());
    std::ranges::transform(units, squares_.begin(), [&](const auto& unit) { return square_of(unit.position); });
    for (const LatticePoint square : squares_) ++starts_[bucket_of(square) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(units.size());
    for (std::uint32_t unit = 0; unit < units.size(); ++unit)
      entries_[starts_[bucket_of(squares_[unit]) + 1]++] = {squares_[unit], unit};
  }

  // Calls visit(unit) for each that was within reach when it was filed, and for some others.
  template <class Visit>
  void for_each_near(Point point, Visit visit) const {
    const LatticePoint middle = square_of(point);
    for (int y = middle.y - 1; y <= middle.y + 1; ++y) {
      const auto visit_buckets = [&](std::size_t first, std::size_t end) {
        for (std::uint32_t i = starts_[first]; i < starts_[end]; ++i) {
          const LatticePoint square = entries_[i].first;
          if (square.y == y && std::abs(square.x - middle.x) <= 1) visit(entries_[i].second);
        }
      };
      // The three squares of a row have buckets side by side, which may wrap round.
      const std::size_t first = bucket_of({middle.x - 1, y});
      visit_buckets(first, std::min(first + 3, mask_ + 1));
      if (first + 2 > mask_) visit_buckets(0, first + 2 - mask_);
    }
  }

 private:
  LatticePoint square_of(Point point) const {
    return {static_cast<int>(point.x * squares_per_length_), static_cast<int>(point.y * squares_per_length_)};
  }
  std::size_t bucket_of(LatticePoint square) const {
    return (static_cast<std::size_t>(square.x) + static_cast<std::size_t>(square.y) * 0x9E3779B1U) & mask_;
  }

  double squares_per_length_ = 1;
  std::size_t mask_ = 0;
  std::vector<LatticePoint> squares_;  // by unit
  std::vector<std::uint32_t> starts_;
  std::vector<std::pair<LatticePoint, std::uint32_t>> entries_;
};

}  // namespace navbench
