#include "dynamic/grid_editor.hpp"

#include <bit>
#include <cmath>

namespace navbench {
namespace {

struct LabelledCells {
  const GridMap& map;
  IdVector<CellId, std::uint32_t>& labels;

  std::uint32_t label(CellId cell) const { return labels[cell]; }
  void set_label(CellId cell, std::uint32_t label) { labels[cell] = label; }
  template <class Visit>
  void for_each_neighbour(CellId cell, Visit visit) const {
    // Only on a narrowed grid do diagonals join more.
    for (unsigned moves = map.moves(cell) & (map.is_narrowed() ? 0xFF : 0x0F); moves != 0; moves &= moves - 1) {
      visit(map.neighbour(cell, std::countr_zero(moves)));
    }
  }
};

}  // namespace

ComponentEditor::ComponentEditor(const GridMap& map, Components& components)
    : map_(map), components_(components), relabeller_(map.id_count()) {
  for (const CellId cell : map.ids()) {
    if (map.walkable(cell)) relabeller_.count(components.of(cell));
  }
}

void ComponentEditor::update(std::span<const CellId> changed) {
  seeds_.clear();
  for (const CellId cell : changed) {
    if (map_.walkable(cell)) {
      seeds_.push_back(cell);
    } else {
      relabeller_.forget(std::exchange(components_.labels_[cell], kNoLabel));
    }
  }
  relabeller_.repair(LabelledCells{map_, components_.labels_}, seeds_);
  components_.count_ = static_cast<std::uint32_t>(relabeller_.label_count());
}

GridEditor::GridEditor(GridMap& map, Terrain terrain, double radius, Indexes indexes)
    : map_(map),
      terrain_(terrain),
      radius_(radius),
      reach_(map.is_narrowed() ? static_cast<int>(std::ceil(radius)) + 2 : 1),
      bitmaps_(indexes.bitmaps) {
  if (indexes.components != nullptr) components_.emplace(map, *indexes.components);
  if (indexes.hierarchy != nullptr) hierarchy_.emplace(map, *indexes.hierarchy);
}

bool GridEditor::update(const TileMap& tiles, CellBox box) {
  box = box.grown(reach_, map_.width(), map_.height());
  update_moves(tiles, box);
  if (components_) components_->update(changed_);
  if (bitmaps_ != nullptr) update_bitmaps(box.grown(1, map_.width(), map_.height()));
  return hierarchy_ && hierarchy_->update(changed_);
}

// Copied from the grid of a cut-out that is wide enough for its own borders not to show.
void GridEditor::update_moves(const TileMap& tiles, CellBox box) {
  const CellBox cut = box.grown(reach_, map_.width(), map_.height());
  const auto within_cut = [&](Cell cell) { return Cell{cell.x - cut.least.x, cell.y - cut.least.y}; };
  TileMap cut_tiles(within_cut(cut.most).x, within_cut(cut.most).y);
  cut.for_each([&](Cell cell) { cut_tiles.at(within_cut(cell).x, within_cut(cell).y) = tiles.at(cell.x, cell.y); });
  GridMap fresh(cut_tiles, terrain_);
  if (map_.is_narrowed()) fresh = fresh.narrowed(radius_);

  changed_.clear();
  box.for_each([&](Cell cell) {
    const CellId id = map_.id(cell);
    const CellId source = fresh.id(within_cut(cell));
    if (map_.moves(id) == fresh.moves(source) && map_.walkable(id) == fresh.walkable(source)) return;
    changed_.push_back(id);
    map_.walkable_count_ +=
        static_cast<std::size_t>(fresh.walkable(source)) - static_cast<std::size_t>(map_.walkable(id));
    map_.moves_[id] = fresh.moves(source);
    map_.walkable_[number(id)] = fresh.walkable(source);
  });
}

void GridEditor::update_bitmaps(CellBox box) {
  box.for_each([&](Cell cell) {
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      const std::uint32_t at = bitmaps_->position(cell, direction);
      JumpBitmaps::Word& word = bitmaps_->words_[direction][at / 64];
      word.stop &= ~(std::uint64_t{1} << at % 64);
      word.jump &= ~(std::uint64_t{1} << at % 64);
    }
    bitmaps_->mark(cell);
  });
}

}  // namespace navbench
