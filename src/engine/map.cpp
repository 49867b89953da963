#include "engine/map.hpp"

#include <fmt/format.h>

#include "core/cleaning/grid_outline.hpp"
#include "core/world/timeline.hpp"

namespace navbench {

namespace engine {

Map::Map(MapSource source, MapContent content, const Notify& notify)
    : source_(std::move(source)), content_(std::move(content)) {
  source_.in_memory = nullptr;
  // Polygons are cleaned at once, since that may find fault with them.
  if (!content_.is_grid()) shared_ = space_of(source_.build(content_, notify));
}

Map::Map(World& world)
    : source_{.rule = world.rule()}, shared_(std::make_shared<Space>(Space{{std::shared_ptr<void>(), &world}})) {}

std::shared_ptr<Map::Space> Map::space_of(World world) {
  return std::make_shared<Space>(Space{std::make_shared<World>(std::move(world))});
}

void Map::edit(Cell at, const TileMap& patch) {
  if (!content_.is_grid()) throw InputError("only a grid map can be edited; make a new map from the polygons");
  auto& tiles = std::get<TileMap>(content_.ground);
  if (at.x < 0 || at.y < 0 || at.x > tiles.width() - patch.width() || at.y > tiles.height() - patch.height()) {
    throw InputError(fmt::format("an edit of {}x{} cells at ({}, {}) is outside the {}x{} map; move it", patch.width(),
                                 patch.height(), at.x, at.y, tiles.width(), tiles.height()));
  }
  const std::lock_guard alone(access_);
  const CellBox box = apply_patch(tiles, patch, at);
  if (box.empty()) return;
  ++edit_count_;
  update_mode_ = update_mode_.value_or(UpdateMode::in_place);
  shared_ = polygons_ = nullptr;
  for (const auto& [user, known] : updated_) {
    if (const auto space = known.lock(); space && space->world->update(tiles, box)) ++space->generation;
  }
}

MapSource Map::snapshot() {
  const std::shared_lock unchanged(access_);
  MapSource copy = source_;
  copy.in_memory = std::make_shared<MapContent>(content_);
  return copy;
}

std::pair<std::shared_lock<std::shared_mutex>, std::unique_lock<std::mutex>> Map::hold() {
  return {std::shared_lock(access_), std::unique_lock(building_)};
}

std::shared_ptr<Map::Space> Map::shared_space() {
  if (!shared_) shared_ = space_of(source_.build(content_));
  return shared_;
}

std::shared_ptr<Map::Space> Map::polygon_space() {
  if (!polygons_) polygons_ = world().has_cells() ? space_of(as_polygon_map(world())) : shared_;
  return polygons_;
}

std::shared_ptr<Map::Space> Map::space_for(const Spec& spec, double radius,
                                           const std::function<void(World&)>& build_indexes) {
  if (update_mode_ != UpdateMode::in_place) return shared_space();
  std::weak_ptr<Space>& known = updated_[{&spec.algorithm(), spec.text(), radius}];
  if (auto space = known.lock()) return space;
  auto space = space_of(source_.build(content_));
  build_indexes(*space->world);
  space->world->begin_updates(radius * content_.frame.scale);
  known = space;
  return space;
}

}  // namespace engine

}  // namespace navbench
