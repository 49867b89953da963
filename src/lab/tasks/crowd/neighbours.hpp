#pragma once

#include <bit>
#include <numeric>
#include <span>

#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// Finds the units near a point, at a cost that does not depend on how many there are.
class Neighbours {
 public:
  void file(std::span<const Unit> units, double reach) {
    reach_ = reach;
    mask_ = std::bit_ceil(2 * units.size()) - 1;
    starts_.assign(mask_ + 3, 0);
    for (const Unit& unit : units) ++starts_[bucket_of(square_of(unit.position)) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(units.size());
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
      const LatticePoint square = square_of(units[unit].position);
      entries_[starts_[bucket_of(square) + 1]++] = {square, unit};
    }
  }

  // Calls visit(unit) for each that was within reach when it was filed, and for some others.
  template <class Visit>
  void for_each_near(Point point, Visit visit) const {
    const LatticePoint middle = square_of(point);
    for (int y = middle.y - 1; y <= middle.y + 1; ++y) {
      for (int x = middle.x - 1; x <= middle.x + 1; ++x) {
        const std::size_t bucket = bucket_of({x, y});
        for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
          if (entries_[i].first == LatticePoint{x, y}) visit(entries_[i].second);
        }
      }
    }
  }

 private:
  LatticePoint square_of(Point point) const {
    return {static_cast<int>(point.x / reach_), static_cast<int>(point.y / reach_)};
  }
  std::size_t bucket_of(LatticePoint square) const {
    return (static_cast<std::size_t>(square.x) + static_cast<std::size_t>(square.y) * 0x9E3779B1U) & mask_;
  }

  double reach_ = 1;
  std::size_t mask_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::pair<LatticePoint, std::uint32_t>> entries_;
};

}  // namespace navbench
