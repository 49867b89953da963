#pragma once

#include "core/search/terrain_labels.hpp"

namespace navbench {

// What a step costs and what is left to go, in the units of these labels, for searches that walk the map themselves.
template <class Labels>
class StepPrices {
  static constexpr bool kIsEven = std::is_same_v<Labels, CellLabels>;

 public:
  using Number = typename Labels::Number;
  // Twice this, and a little more, does not overflow.
  static constexpr Number kUnreachable = std::numeric_limits<Number>::max() / 8;

  explicit StepPrices(World& world) : map_(world.grid()), is_on_hexagons_(world.rule().is_on_hexagons()) {
    if constexpr (kIsEven) {
      octile_ = octile_of(world.rule());
    } else {
      costs_ = &world.index<StepCosts>();
      octile_ = costs_->bound();
    }
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      even_steps_[direction] = octile_.step(direction);
      to_cell_[direction] = OpenCell::step(map_, direction);
    }
  }

  OpenCell neighbour(OpenCell cell, unsigned direction) const { return cell + to_cell_[direction]; }

  // Of a legal step.
  Number leaving(CellId cell, unsigned direction) const {
    if constexpr (kIsEven) {
      return even_steps_[direction];
    } else {
      return costs_->step(cell, direction);
    }
  }
  // Of the step back from the neighbour in that direction.
  Number entering(CellId cell, unsigned direction) const {
    return kIsEven ? even_steps_[direction] : leaving(map_.neighbour(cell, direction), opposite(direction));
  }

  // It is consistent.
  Number estimate(Cell a, Cell b) const {
    return is_on_hexagons_ ? hexagon_distance(a, b) * octile_.straight : octile_(a, b);
  }

  double to_user(Number cost) const { return kIsEven ? octile_.in_cells(cost) : costs_->to_user(cost); }

 private:
  const GridMap& map_;
  const StepCosts* costs_ = nullptr;
  bool is_on_hexagons_;
  Octile<Number> octile_;
  std::array<Number, kDirections> even_steps_{};
  std::array<std::uint64_t, kDirections> to_cell_{};
};

}  // namespace navbench
