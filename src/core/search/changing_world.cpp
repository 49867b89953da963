#include "core/search/changing_world.hpp"

namespace navbench {

ChangingWorld::ChangingWorld(const TileMap& tiles, MovementRule rule, double radius, UpdateMode mode,
                             MakePlanner make_planner)
    : tiles_(tiles), rule_(std::move(rule)), mode_(mode), make_planner_(std::move(make_planner)) {
  planner();
  reports_ = world_->reports();
  if (mode == UpdateMode::rebuild) return;
  planner_.reset();
  world_->begin_updates(radius);
  planner();
}

void ChangingWorld::update(CellBox box) {
  if (box.empty()) return;
  if (mode_ == UpdateMode::rebuild) {
    planner_.reset();
    world_.reset();
  } else if (world_->update(tiles_, box)) {
    planner_.reset();
  }
}

Planner& ChangingWorld::planner() {
  if (!world_) world_ = std::make_unique<World>(tiles_, rule_);
  if (!planner_) planner_ = make_planner_(*world_);
  return *planner_;
}

}  // namespace navbench
