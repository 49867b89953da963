#include "core/search/step_costs.hpp"

namespace navbench {

StepCosts::StepCosts(World& world)
    : map_(world.grid()),
      margin_(number(map_.neighbour(CellId{}, kSouthEast))),
      kinds_(map_.id_count() + 2 * margin_),
      is_block_(map_.rule().step_cost == StepCost::block) {
  double cheapest = TerrainCosts::kMaxCost;
  // A block's mean takes in cells that are closed to a wide disc, so those count too.
  for (const CellId cell : map_.ids()) {
    const double cost = cost_of(letter(cell));
    if (cost != TerrainCosts::kWall) cheapest = std::min(cheapest, cost);
  }
  fill_tables(cheapest);
  CellBox{{0, 0}, {map_.width(), map_.height()}}.for_each([&](Cell cell) { classify(cell); });
}

void StepCosts::classify(Cell cell) {
  const char own = letter(map_.id(cell));
  bool is_plain = true;
  CellBox{cell, cell.stepped(kSouthEast)}.grown(1, map_.width(), map_.height()).for_each([&](Cell near) {
    const char other = letter(map_.id(near));
    is_plain = is_plain && (other == own || cost_of(other) == cost_of(own) || cost_of(other) == TerrainCosts::kWall);
  });
  kinds_[margin_ + number(map_.id(cell))] = (own & kLetter) | (is_plain ? kPlain : 0);
}

void StepCosts::fill_tables(double cheapest) {
  constexpr double kTwelfthOfCheapest = 1 << 26;
  const MovementRule& rule = map_.rule();
  cheapest_ = cheapest;
  const auto twelfth = [&](double cost, double length) {
    return std::round(cost / cheapest * length * kTwelfthOfCheapest);
  };
  bound_ = {12 * twelfth(cheapest, 1), 12 * twelfth(cheapest, rule.diagonal_distance())};
  const int share_of_entered = rule.step_cost == StepCost::entered ? 12 : 6;
  for (std::size_t letter = 0; letter < twelfths_.size(); ++letter) {
    const double cost = cost_of(static_cast<char>(letter));
    twelfths_[letter] = twelfth(cost, rule.diagonal_cost);
    is_walkable_[letter] = cost == TerrainCosts::kWall ? 0 : 1;
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      plain_steps_[letter][direction] = 12 * twelfth(cost, direction < kStraightDirections ? 1 : rule.diagonal_cost);
    }
    for (const int is_diagonal : {0, 1}) {
      const double part = is_diagonal != 0 ? twelfths_[letter] : twelfth(cost, 1);
      entering_[is_diagonal][letter] = share_of_entered * part;
      leaving_[is_diagonal][letter] = (12 - share_of_entered) * part;
    }
  }
}

// The tables change only where ground appears that is cheaper than any before.
class StepCosts::Updater final : public IndexUpdater {
 public:
  explicit Updater(StepCosts& costs) : costs_(costs) {}

  bool update(const GridChange& change) override {
    const double before = costs_.cheapest_;
    for (const CellId cell : change.changed_cells) {
      const double cost = costs_.cost_of(costs_.letter(cell));
      if (cost != TerrainCosts::kWall && cost < costs_.cheapest_) costs_.fill_tables(cost);
    }
    change.affected.for_each([&](Cell cell) { costs_.classify(cell); });
    return costs_.cheapest_ < before;
  }

 private:
  StepCosts& costs_;
};

std::unique_ptr<IndexUpdater> StepCosts::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
