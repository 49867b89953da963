#include "dynamic/changing_world.hpp"

namespace navbench {

ChangingWorld::ChangingWorld(const TileMap& tiles, Terrain terrain, double radius, Upkeep upkeep,
                             MakePlanner make_planner)
    : tiles_(tiles), terrain_(terrain), radius_(radius), upkeep_(upkeep), make_planner_(std::move(make_planner)) {
  planner();
  reports_ = world_->reports();
  if (upkeep == Upkeep::rebuild) return;

  planner_.reset();
  add_grid_editor(*world_);
  for (const auto& [narrowed_radius, narrowed] : world_->narrowed_) add_grid_editor(*narrowed);
  if (auto* const mesh = find<NavMesh>(*world_)) mesh_editor_.emplace(world_->grid(), *mesh, radius);

  // What only served to build an edited index does not come back.
  drop_unedited_indexes();
  planner();
}

template <class Index>
Index* ChangingWorld::find(World& world, std::string_view name) {
  for (World::Entry& entry : world.entries_) {
    if (entry.report.name == name) return static_cast<Index*>(entry.index.get());
  }
  return nullptr;
}

void ChangingWorld::add_grid_editor(World& world) {
  stages_.push_back(&world);
  grid_editors_.emplace_back(
      *find<GridMap>(world, World::kGridName), terrain_, radius_,
      GridEditor::Indexes{find<Components>(world), find<JumpBitmaps>(world), find<CliqueHierarchy>(world)});
}

void ChangingWorld::drop_unedited_indexes() {
  constexpr std::array kEdited{World::kGridName, Components::kName, JumpBitmaps::kName, CliqueHierarchy::kName,
                               NavMesh::kName};
  for (World* const stage : stages_) {
    for (World::Entry& entry : stage->entries_) {
      if (!entry.index || std::ranges::count(kEdited, entry.report.name) > 0) continue;
      planner_.reset();
      entry.index.reset();
    }
  }
}

void ChangingWorld::update(CellBox box) {
  if (box.empty()) return;
  if (upkeep_ == Upkeep::rebuild) {
    planner_.reset();
    world_.reset();
    return;
  }
  drop_unedited_indexes();
  bool has_grown = false;
  if (mesh_editor_) mesh_editor_->before_change(box);
  for (GridEditor& editor : grid_editors_) has_grown = editor.update(tiles_, box) || has_grown;
  if (mesh_editor_) has_grown = mesh_editor_->after_change(box) || has_grown;
  if (has_grown) planner_.reset();
}

Planner& ChangingWorld::planner() {
  if (!world_) world_ = std::make_unique<World>(tiles_, terrain_);
  if (!planner_) planner_ = make_planner_(*world_);
  return *planner_;
}

}  // namespace navbench
