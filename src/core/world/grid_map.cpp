#include "core/world/grid_map.hpp"

#include <cassert>
#include <cmath>
#include <utility>

namespace navbench {
namespace {

// An odd multiple of 8. At a power of two, the cells of one column would compete for one cache set.
int stride_for(int width) { return ((width + 7) / 8 * 8) | 8; }

}  // namespace

GridMap::GridMap(const TileMap& tiles, MovementRule rule)
    : rule_(std::move(rule)),
      width_(tiles.width()),
      height_(tiles.height()),
      stride_(stride_for(width_)),
      moves_(static_cast<std::size_t>(stride_) * height_),
      walkable_(moves_.size()),
      letters_(rule_.is_uniform() || rule_.costs.are_values() ? 0 : moves_.size()),
      values_(rule_.costs.are_values() ? moves_.size() : 0) {
  assert(!rule_.is_on_hexagons() || rule_.diagonal_cost == 1);
  for (unsigned direction = 0; direction < kDirections; ++direction) {
    offsets_[direction] = static_cast<std::uint32_t>(kStepY[direction] * stride_ + kStepX[direction]);
  }
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const Tile& tile = tiles.at(x, y);
      if (!letters_.empty()) letters_[id({x, y})] = tile.letter();
      if (!rule_.can_walk(tile)) continue;
      walkable_[number(id({x, y}))] = true;
      ++walkable_count_;
      if (!values_.empty()) values_[id({x, y})] = tiles.cost({x, y});
      const auto adjoins = [&](unsigned side) {
        const Cell other = Cell{x, y}.stepped(side);
        return walkable(other) && rule_.shares_ground(tile, tiles.at(other.x, other.y)) &&
               !tiles.is_fenced({x, y}, side);
      };
      if (adjoins(kWest)) open_edge({x - 1, y}, kEast, tiles.at(x - 1, y).meets_right(tile));
      if (adjoins(kNorth)) open_edge({x, y - 1}, kSouth, tiles.at(x, y - 1).meets_below(tile));
    }
  }
  if (rule_.moves == MoveSet::eight_any) find_pinches(tiles);
  if (rule_.moves == MoveSet::eight) add_diagonals();
  if (rule_.cuts_corners()) add_cutting_diagonals();
  if (rule_.is_on_hexagons()) join_hexagons(tiles);
}

// Two hexagons share a side, so the cells beside their step do not matter.
void GridMap::join_hexagons(const TileMap& tiles) {
  CellBox{{0, 0}, {width_, height_}}.for_each([&](Cell top) {
    const Cell bottom = top.stepped(kSouthWest);
    if (!walkable(top) || !walkable(bottom) || tiles.is_fenced(top, kSouthWest) ||
        !rule_.shares_ground(tiles.at(top.x, top.y), tiles.at(bottom.x, bottom.y)))
      return;
    moves_[id(top)] |= 1U << kSouthWest;
    moves_[id(bottom)] |= 1U << kNorthEast;
  });
}

// The two tiles must be level with each other where they touch, or the step would climb a cliff.
void GridMap::find_pinches(const TileMap& tiles) {
  pinches_.resize(moves_.size());
  CellBox{{0, 0}, {width_, height_}}.for_each([&](Cell top) {
    for (const unsigned diagonal : {kSouthEast, kSouthWest}) {
      const Cell bottom = top.stepped(diagonal);
      if (!walkable(top) || !walkable(bottom)) continue;
      const Tile& upper = tiles.at(top.x, top.y);
      const Tile& lower = tiles.at(bottom.x, bottom.y);
      const bool is_level =
          diagonal == kSouthEast ? upper.bottom_right == lower.top_left : upper.bottom_left == lower.top_right;
      const unsigned across = diagonal == kSouthEast ? kEast : kWest;
      const bool meets_fence = tiles.is_fenced(top, across) || tiles.is_fenced(top, kSouth) ||
                               tiles.is_fenced(bottom, opposite(across)) || tiles.is_fenced(bottom, kNorth);
      if (is_level && !meets_fence && rule_.shares_ground(upper, lower) &&
          !rule_.shares_ground(upper, tiles.at(bottom.x, top.y)) &&
          !rule_.shares_ground(upper, tiles.at(top.x, bottom.y))) {
        pinches_[id(top)] |= 1U << diagonal;
      }
    }
  });
}

// One way round by two straight steps is enough.
void GridMap::add_cutting_diagonals() {
  for (const CellId top : ids()) {
    const auto can_go = [&](unsigned first, unsigned second) {
      return has(moves_[top], first) && has(moves_[neighbour(top, first)], second);
    };
    for (const auto& [diagonal, across] : {std::pair(kSouthEast, kEast), std::pair(kSouthWest, kWest)}) {
      if (!can_go(across, kSouth) && !can_go(kSouth, across) && !is_pinch(top, diagonal)) continue;
      moves_[top] |= 1U << diagonal;
      moves_[neighbour(top, diagonal)] |= 1U << opposite(diagonal);
    }
  }
}

void GridMap::open_edge(Cell cell, unsigned direction, bool joined) {
  if (!joined) return;
  moves_[id(cell)] |= 1U << direction;
  moves_[neighbour(id(cell), direction)] |= 1U << (direction + 2);
}

bool GridMap::has_thin_walls() const {
  for (const CellId id : ids()) {
    if (!walkable(id)) continue;
    for (const unsigned side : {kEast, kSouth}) {
      if (!has(moves(id), side) && walkable(cell(id).stepped(side))) return true;
    }
  }
  return false;
}

// Both diagonals of a 2x2 block need all four of its inner edges.
void GridMap::add_diagonals() {
  for (const CellId top_left : ids()) {
    if (!has(moves_[top_left], kEast) || !has(moves_[top_left], kSouth)) continue;
    const CellId bottom_right = neighbour(top_left, kSouthEast);
    if (!has(moves_[bottom_right], kWest) || !has(moves_[bottom_right], kNorth)) continue;
    moves_[top_left] |= 1U << kSouthEast;
    moves_[bottom_right] |= 1U << kNorthWest;
    moves_[neighbour(top_left, kEast)] |= 1U << kSouthWest;
    moves_[neighbour(top_left, kSouth)] |= 1U << kNorthEast;
  }
}

// The moves are copied from the grid of a cut-out that is wide enough for its own borders not to show.
GridChange GridMap::update(const TileMap& tiles, CellBox box) {
  assert(tiles.width() == width_ && tiles.height() == height_);
  const int reach = is_narrowed() ? static_cast<int>(std::ceil(narrowed_to_)) + 2 : 1;
  GridChange change{box, box.grown(reach, width_, height_)};
  const CellBox cut = change.affected.grown(reach, width_, height_);
  const auto within_cut = [&](Cell cell) { return Cell{cell.x - cut.least.x, cell.y - cut.least.y}; };
  GridMap fresh(tiles.cut_out(cut), rule_);
  if (is_narrowed()) fresh = fresh.narrowed(narrowed_to_);

  change.affected.for_each([&](Cell cell) {
    const CellId own = id(cell);
    const CellId source = fresh.id(within_cut(cell));
    if (!pinches_.empty()) pinches_[own] = fresh.pinches_[source];
    const auto renews = [&](auto& known, const auto& now) {
      return !known.empty() && std::exchange(known[own], now[source]) != now[source];
    };
    const bool has_new_ground = renews(letters_, fresh.letters_) || renews(values_, fresh.values_);
    if (!has_new_ground && moves(own) == fresh.moves(source) && walkable(own) == fresh.walkable(source)) return;
    change.changed_cells.push_back(own);
    change.changed.take_in(cell);
    walkable_count_ += static_cast<std::size_t>(fresh.walkable(source)) - static_cast<std::size_t>(walkable(own));
    moves_[own] = fresh.moves(source);
    walkable_[number(own)] = fresh.walkable(source);
  });
  return change;
}

void GridMap::describe(IndexWriter& writer) const {
  writer.write(rule_.moves, rule_.diagonal_cost, rule_.step_cost, width_, height_, narrowed_to_, moves_, letters_,
               values_, pinches_, std::vector<std::uint8_t>(walkable_.begin(), walkable_.end()));
  if (rule_.is_uniform()) return;
  for (unsigned letter = 0; letter <= UINT8_MAX; ++letter) writer.write(rule_.costs.of(static_cast<char>(letter)));
}

}  // namespace navbench
