#pragma once

#include "search/octile.hpp"
#include "world/world.hpp"

namespace navbench {

// What each step costs on a grid with terrain costs. Costs are integers in doubles, with about nine digits to the
// cheapest step: sums are exact, and so are ties, up to some ten million such steps, and nothing ever overflows.
class StepCosts final : public Index {
 public:
  static constexpr std::string_view kName = "step costs";

  explicit StepCosts(World& world);

  // Of a legal step.
  double step(CellId from, unsigned direction) const {
    const bool is_diagonal = direction >= kStraightDirections;
    const CellId to = map_.neighbour(from, direction);
    if (is_diagonal && is_block_) return block_step(from, direction, to);
    return leaving_[is_diagonal][letter(from)] + entering_[is_diagonal][letter(to)];
  }

  // No path costs less: it is the distance on the cheapest ground of the map.
  const Octile<double>& bound() const { return bound_; }
  // In the units of --costs.
  double cheapest() const { return cheapest_; }
  double to_user(double cost) const { return cost / bound_.straight * cheapest_; }

  IndexSize size() const override { return {sizeof(*this), {}}; }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;
  using ByLetter = std::array<double, 256>;

  std::uint8_t letter(CellId cell) const { return is_uniform_ ? '.' : static_cast<std::uint8_t>(map_.letter(cell)); }
  double cost_of(char letter) const { return is_uniform_ ? 1 : map_.rule().costs.of(letter); }
  void fill_tables(double cheapest);

  double block_step(CellId from, unsigned diagonal, CellId to) const {
    const double left = twelfths_[letter(map_.neighbour(from, diagonal % 4))];
    const double right = twelfths_[letter(map_.neighbour(from, (diagonal + 1) % 4))];
    const double sum = twelfths_[letter(from)] + twelfths_[letter(to)] + left + right;
    return sum * (left > 0 && right > 0 ? 3 : left + right > 0 ? 4 : 6);
  }

  const GridMap& map_;
  bool is_uniform_;
  bool is_block_;
  double cheapest_ = 1;
  Octile<double> bound_;
  std::array<ByLetter, 2> leaving_{};  // straight, and diagonal
  std::array<ByLetter, 2> entering_{};
  ByLetter twelfths_{};  // of a diagonal step, so that the mean of two, three or four is an integer
};

}  // namespace navbench
