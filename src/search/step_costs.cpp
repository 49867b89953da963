#include "search/step_costs.hpp"

namespace navbench {

StepCosts::StepCosts(World& world)
    : map_(world.grid()),
      is_uniform_(map_.rule().is_uniform()),
      is_block_(!is_uniform_ && map_.rule().step_cost == StepCost::block) {
  double cheapest = TerrainCosts::kMaxCost;
  // A block's mean takes in cells that are closed to a wide disc, so those count too.
  for (const CellId cell : map_.ids()) {
    const double cost = cost_of(static_cast<char>(letter(cell)));
    if (cost != TerrainCosts::kWall) cheapest = std::min(cheapest, cost);
  }
  fill_tables(cheapest);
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
    for (const int is_diagonal : {0, 1}) {
      const double part = is_diagonal != 0 ? twelfths_[letter] : twelfth(cost, 1);
      entering_[is_diagonal][letter] = share_of_entered * part;
      leaving_[is_diagonal][letter] = (12 - share_of_entered) * part;
    }
  }
}

// Only ground that is cheaper than any before changes the tables.
class StepCosts::Updater final : public IndexUpdater {
 public:
  explicit Updater(StepCosts& costs) : costs_(costs) {}

  bool update(const GridChange& change) override {
    const double before = costs_.cheapest_;
    for (const CellId cell : change.changed_cells) {
      const double cost = costs_.cost_of(static_cast<char>(costs_.letter(cell)));
      if (cost != TerrainCosts::kWall && cost < costs_.cheapest_) costs_.fill_tables(cost);
    }
    return costs_.cheapest_ < before;
  }

 private:
  StepCosts& costs_;
};

std::unique_ptr<IndexUpdater> StepCosts::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
