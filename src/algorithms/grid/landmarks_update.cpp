#include "algorithms/grid/landmarks.hpp"
#include "core/base/min_heap.hpp"
#include "core/base/stamped.hpp"

namespace navbench {

// A column gives valid bounds for as long as no step raises its value by more than the step costs. Closing cells keeps
// that, and after opening some a search from the edit lowers the values that break it.
//
// Valid bounds still weaken as walls go up, so now and then one landmark is placed and measured anew.
template <class Labels>
class Landmarks<Labels>::Updater final : public IndexUpdater {
 public:
  Updater(Landmarks& landmarks, World& world)
      : landmarks_(landmarks),
        world_(world),
        map_(world.grid()),
        components_(world.index<Components>()),
        costs_(std::is_same_v<Labels, TerrainLabels> ? &world.index<StepCosts>() : nullptr),
        table_(std::make_shared<std::vector<Block>>(landmarks.distances_.begin(), landmarks.distances_.end())),
        known_components_(map_.id_count()) {
    landmarks.distances_ = {{table_, table_->data()}, table_->size()};
    make_floods();
    for (const CellId cell : map_.ids()) known_components_[cell] = components_.of(cell);
  }

  bool update(const GridChange& change) override {
    if (change.changed.empty()) return false;
    if (costs_ != nullptr && costs_->cheapest() != cheapest_) {
      make_floods();
      for (std::size_t i = 0; i < landmarks_.count_; ++i) renew_next_landmark();
      return true;
    }
    for (const CellId cell : change.changed_cells) follow_components(cell);
    list_new_steps(change);
    for (std::size_t column = 0; column < column_count(); ++column) lower(column);
    // So each landmark is renewed once in so many edits. Raising the distances behind each new wall instead measured no
    // better for the same time, and its worst edit took three times as long.
    constexpr std::size_t kEditsPerRound = 20;
    for (due_ += landmarks_.count_; due_ >= kEditsPerRound; due_ -= kEditsPerRound) renew_next_landmark();
    return false;
  }

 private:
  struct Step {
    CellId from;
    CellId to;
    Number cost;
  };

  std::size_t column_count() const { return (landmarks_.is_symmetric_ ? 1 : 2) * landmarks_.count_; }
  Number value(CellId cell, std::size_t column) const {
    return (*table_)[number(cell) * landmarks_.blocks_per_cell_ + column / kLanes][column % kLanes];
  }
  void set_value(CellId cell, std::size_t column, Number value) { landmarks_.store(*table_, cell, column, value); }
  Number step_cost(CellId from, unsigned direction) const {
    if constexpr (std::is_same_v<Labels, TerrainLabels>) {
      return costs_->step(from, direction);
    } else {
      return outward_->labels().octile().step(direction);
    }
  }

  // They are tuned to the unit of cost.
  void make_floods() {
    if (costs_ != nullptr) cheapest_ = costs_->cheapest();
    outward_.emplace(world_);
    if (!landmarks_.is_symmetric_) inward_.emplace(world_, LabelOptions{.is_backward = true});
  }

  // New cells have no values yet. Nor are those of a part that joins a larger one of any use: they are from other
  // landmarks, and would drag the whole map down to them.
  void follow_components(CellId seed) {
    const std::uint32_t component = components_.of(seed);
    if (known_components_[seed] == component) return;
    bool is_new_or_joined = false;
    const auto take = [&](CellId cell) {
      is_new_or_joined |= std::exchange(known_components_[cell], component) == UINT32_MAX;
      relabelled_.push_back(cell);
    };
    relabelled_.clear();
    in_part_.clear();
    in_part_.insert(seed);
    take(seed);
    for (std::size_t done = 0; done < relabelled_.size();) {
      const CellId cell = relabelled_[done++];
      for (const unsigned direction : Directions(map_.moves(cell))) {
        const CellId next = map_.neighbour(cell, direction);
        if (!in_part_.insert(next)) continue;
        if (known_components_[next] == component) {
          is_new_or_joined = true;
        } else {
          take(next);
        }
      }
    }
    if (!is_new_or_joined) return;
    for (const CellId cell : relabelled_) {
      for (std::size_t column = 0; column < column_count(); ++column) set_value(cell, column, Blocks::kCap);
    }
  }

  // All that may be new, or cheaper than before. A part that has joined another did so by one of them.
  void list_new_steps(const GridChange& change) {
    steps_.clear();
    change.changed.grown(1, map_.width(), map_.height()).for_each([&](Cell cell) {
      const CellId from = map_.id(cell);
      for (const unsigned direction : Directions(map_.moves(from)))
        steps_.push_back({from, map_.neighbour(from, direction), step_cost(from, direction)});
    });
  }

  void lower(std::size_t column) {
    const auto relax = [&](CellId cell, Number lowered) {
      if (lowered >= value(cell, column)) return;
      set_value(cell, column, lowered);
      open_.push(lowered, cell);
    };
    for (const Step& step : steps_) relax(step.to, value(step.from, column) + step.cost);
    while (!open_.empty()) {
      const auto [lowered, cell] = open_.pop();
      if (lowered > value(cell, column)) continue;
      for (const unsigned direction : Directions(map_.moves(cell)))
        relax(map_.neighbour(cell, direction), lowered + step_cost(cell, direction));
    }
  }

  // In each component, it goes to the cell that is farthest from the other landmarks.
  void renew_next_landmark() {
    const std::size_t count = landmarks_.count_;
    const std::size_t renewed = next_landmark_++ % count;
    std::vector<std::pair<Number, CellId>> farthest(components_.count(), {-Blocks::kCap, kNo<CellId>});
    for (const CellId cell : map_.ids()) {
      known_components_[cell] = components_.of(cell);
      if (!map_.walkable(cell)) continue;
      auto& best = farthest[components_.of(cell)];
      Number nearest = Blocks::kCap;
      for (std::size_t other = 0; other < count && nearest >= best.first; ++other) {
        if (other != renewed || count == 1) nearest = std::min(nearest, value(cell, other));
      }
      if (nearest >= best.first) best = {nearest, cell};
    }
    for (const auto& [distance, landmark] : farthest) {
      if (landmark == kNo<CellId>) continue;
      measure(*outward_, landmark, renewed, 1);
      if (inward_) measure(*inward_, landmark, count + renewed, -1);
    }
  }

  void measure(Flood<Labels>& flood, CellId landmark, std::size_t column, Number sign) {
    flood.from(landmark, [&](CellId cell, Number distance) {
      set_value(cell, column, sign * distance);
      return false;
    });
  }

  Landmarks& landmarks_;
  World& world_;
  const GridMap& map_;
  const Components& components_;
  const StepCosts* costs_;
  double cheapest_ = 0;
  std::shared_ptr<std::vector<Block>> table_;
  IdVector<CellId, std::uint32_t> known_components_;  // as they were before the edit
  std::optional<Flood<Labels>> outward_;
  std::optional<Flood<Labels>> inward_;
  std::size_t next_landmark_ = 0;
  std::size_t due_ = 0;

  StampedSet<CellId> in_part_{map_.id_count()};
  std::vector<CellId> relabelled_;
  std::vector<Step> steps_;
  MinHeap<Number, CellId> open_;
};

template <class Labels>
std::unique_ptr<IndexUpdater> Landmarks<Labels>::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return world_ == nullptr ? nullptr : std::make_unique<Updater>(*this, *world_);
}

template std::unique_ptr<IndexUpdater> Landmarks<CellLabels>::make_updater(const GridMap&, double);
template std::unique_ptr<IndexUpdater> Landmarks<TerrainLabels>::make_updater(const GridMap&, double);

}  // namespace navbench
