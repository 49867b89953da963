#include "engine/map.hpp"

#include "core/base/text.hpp"
#include "core/cleaning/clean_polygons.hpp"
#include "core/cleaning/grid_outline.hpp"
#include "io/maps/from_memory.hpp"

namespace navbench {

namespace engine {

Map::Map(MapSource source, MapContent content, const Notify& notify)
    : source_(std::move(source)), content_(std::move(content)) {
  source_ = source_.as_declared_by(content_);
  source_.in_memory = nullptr;
  // Polygons are cleaned at once, since that may find fault with them.
  if (!content_.is_grid()) shared_ = space_of(source_.build(content_, notify));
}

Map::Map(World& world)
    : source_{.rule = world.rule()}, shared_(std::make_shared<Space>(Space{{std::shared_ptr<void>(), &world}})) {}

std::shared_ptr<Map::Space> Map::space_of(World world) {
  return std::make_shared<Space>(Space{std::make_shared<World>(std::move(world))});
}

void Map::require_editable(Cell at, const TileMap& patch) const {
  if (!content_.is_grid()) throw InputError("only a grid map can be edited; make a new map from the polygons");
  require_within(content_, at, patch.width(), patch.height());
}

void Map::edit(Cell at, const TileMap& patch) {
  require_editable(at, patch);
  const std::lock_guard alone(access_);
  follow(apply_patch(content_, patch, at));
}

void Map::edit_ground(Cell at, const TileMap& patch) {
  require_editable(at, patch);
  const std::lock_guard alone(access_);
  follow(apply_patch(content_, at_heights_of(content_, patch, at), at));
}

void Map::edit_numbers(Cell at, int width, int height, const double* numbers) {
  std::string wall_numbers;
  for (const std::string_view term : split(source_.reading.blocked, ',')) {
    if (parse_real(trimmed(term))) wall_numbers.append(term).append(",");
  }
  edit_ground(at, make_tiles(width, height, numbers, wall_numbers, rule().costs));
}

bool Map::updates_in_place(const Spec& spec, double radius) const {
  return content_.is_grid() && spec.updates_in_place(rule(), radius * content_.frame.scale);
}

void Map::follow(CellBox box) {
  if (box.empty()) return;
  ++edit_count_;
  update_mode_ = update_mode_.value_or(UpdateMode::in_place);
  shared_ = polygons_ = nullptr;
  std::erase_if(updated_, [](const auto& known) { return known.second.use_count() == 1; });
  for (const auto& [user, space] : updated_) {
    if (space->world->update(content_.tiles(), box)) ++space->generation;
  }
}

MapSource Map::snapshot() {
  const std::shared_lock unchanged(access_);
  MapSource copy = source_;
  copy.in_memory = std::make_shared<MapContent>(content_);
  return copy;
}

std::pair<std::shared_lock<EditLock>, std::unique_lock<std::mutex>> Map::hold() {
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

std::shared_ptr<Map::Space> Map::space_for(const User& user) {
  // Outside code may count on the ends of a query on a grid to be centres or corners.
  const bool needs_polygons = user.has_exact_ends && user.spec.algorithm().origin != Origin::built_in;
  if (update_mode_ == UpdateMode::in_place && !needs_polygons) return updated_space(user);
  std::shared_ptr<Space> fixed = user.has_exact_ends ? polygon_space() : shared_space();
  if (update_mode_ || !prepares_for_edits_ || !updates_in_place(user.spec, user.radius)) return fixed;
  return std::make_shared<Space>(Space{.world = fixed->world, .after_first_edit = updated_space(user)});
}

std::shared_ptr<Map::Space> Map::updated_space(const User& user) {
  const std::tuple key{&user.spec.algorithm(), user.spec.text(), user.radius, user.has_exact_ends};
  if (const auto known = updated_.find(key); known != updated_.end()) return known->second;
  const TileMap& tiles = content_.tiles();
  Frame frame = content_.frame;
  // The lattice that its polygons would have.
  if (user.has_exact_ends)
    frame.steps_per_cell = static_cast<int>(choose_frame({}, real({tiles.width(), tiles.height()})).scale);
  auto space = space_of(World(tiles, rule(), frame));
  space->world->expect_edits();
  user.build_indexes(*space->world);
  space->world->begin_updates(user.radius * frame.scale);
  return updated_[key] = space;
}

}  // namespace engine

}  // namespace navbench
