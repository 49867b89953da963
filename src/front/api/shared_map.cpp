#include "front/api/shared_map.hpp"

#include <fmt/format.h>

#include "core/cleaning/grid_outline.hpp"
#include "core/world/timeline.hpp"
#include "io/maps/map_file.hpp"

namespace navbench {
namespace {

std::shared_ptr<SharedMap::Space> space_of(World world) {
  return std::make_shared<SharedMap::Space>(SharedMap::Space{std::make_unique<World>(std::move(world))});
}

}  // namespace

SharedMap::SharedMap(const MapSource& source, const MapContent& content, const Notify& notify)
    : rule_(source.rule),
      frame_(content.frame),
      tiles_(content.tiles),
      fixed_(space_of(source.build(content, notify))) {}

void SharedMap::edit(Cell at, const TileMap& patch) {
  if (!tiles_) throw InputError("only a grid map can be edited; make a new map from the polygons");
  if (at.x < 0 || at.y < 0 || at.x > tiles_->width() - patch.width() || at.y > tiles_->height() - patch.height()) {
    throw InputError(fmt::format("an edit of {}x{} cells at ({}, {}) is outside the {}x{} map; move it", patch.width(),
                                 patch.height(), at.x, at.y, tiles_->width(), tiles_->height()));
  }
  const std::lock_guard alone(access_);
  const CellBox box = apply_patch(*tiles_, patch, at);
  if (box.empty()) return;
  ++edit_count_;
  fixed_ = polygons_ = nullptr;
  for (const auto& [spec, by_radius] : updated_) {
    for (const auto& [radius, known] : by_radius) {
      if (const auto space = known.lock(); space && space->world->update(*tiles_, box)) ++space->generation;
    }
  }
}

std::shared_ptr<SharedMap::Space> SharedMap::fixed_space() {
  if (!fixed_) fixed_ = space_of({tiles_.value(), rule_, frame_});
  return fixed_;
}

std::shared_ptr<SharedMap::Space> SharedMap::space_for(const Spec& spec, double radius, bool as_polygons) {
  if (as_polygons && tiles_) {
    if (!polygons_) polygons_ = space_of(as_polygon_map(*fixed_space()->world));
    return polygons_;
  }
  if (edit_count_ == 0) return fixed_;
  std::weak_ptr<Space>& known = updated_[{&spec.algorithm(), spec.text()}][radius];
  if (auto space = known.lock()) return space;
  auto space = space_of({tiles_.value(), rule_, frame_});
  spec.make_planner(*space->world, radius);
  space->world->begin_updates(radius * frame_.scale);
  known = space;
  return space;
}

TileMap make_tiles(int width, int height, std::string_view letters, const MovementRule& rule) {
  if (!is_allowed_size(width, height))
    throw InputError(fmt::format("the size is {}x{}; a map may have 1 to {} cells a side and {} in all", width, height,
                                 kMaxCellsPerSide, kMaxCells));
  assert(std::ssize(letters) == std::int64_t{width} * height);
  // The reader of .map files says what each letter means.
  std::array<std::optional<Tile>, 256> meanings;
  TileMap tiles(width, height);
  CellBox{{0, 0}, {width, height}}.for_each([&](Cell cell) {
    const char letter = letters[static_cast<std::size_t>(cell.y) * width + cell.x];
    std::optional<Tile>& meaning = meanings.at(static_cast<unsigned char>(letter));
    try {
      if (!meaning)
        meaning = read_map({"", fmt::format("type octile\nheight 1\nwidth 1\nmap\n{}\n", letter)}, rule.costs).at(0, 0);
    } catch (const InputError&) {
      throw InputError(
          fmt::format("the letter {} at ({}, {}) has no meaning; use those of a .map file, or give it a cost",
                      quote({&letter, 1}), cell.x, cell.y));
    }
    tiles.at(cell.x, cell.y) = *meaning;
  });
  return tiles;
}

MapContent make_polygons(const std::vector<std::vector<Point>>& ground,
                         const std::vector<std::vector<Point>>& obstacles) {
  MapContent content{.polygons = {"polygons"}};
  for (const auto* const rings : {&ground, &obstacles}) {
    for (const std::vector<Point>& ring : *rings) {
      const std::size_t shape = content.polygons.rings.size();
      if (ring.size() < 3 || !std::ranges::all_of(ring, [](Point point) { return std::isfinite(point.x + point.y); }))
        throw InputError(fmt::format("polygon {} needs three or more points, all finite", shape + 1));
      content.polygons.rings.push_back({ring, false, shape, shape + 1, rings == &obstacles});
    }
  }
  return content;
}

}  // namespace navbench
