#include "algorithms/grid/agents/known_tiles.hpp"

namespace navbench {
namespace {

TileMap blank_tiles(const GridMap& cells, double cost) {
  TileMap tiles(cells.width(), cells.height(), Ground::land);
  const char letter = cells.rule().costs.cheapest_letter();
  CellBox{{0, 0}, {cells.width(), cells.height()}}.for_each([&](Cell cell) {
    tiles.at(cell.x, cell.y).own_letter = letter;
    tiles.set_cost(cell, cost);
  });
  return tiles;
}

}  // namespace

KnownTiles::KnownTiles(TrueMap truth)
    : truth_(truth),
      rule_(truth.cells.rule()),
      unseen_cost_(least_value()),
      blank_(blank_tiles(truth.cells, unseen_cost_)),
      tiles_(blank_),
      learnt_(kNoCells) {}

double KnownTiles::least_value() const {
  if (!rule_.costs.are_values()) return 1;
  double least = TerrainCosts::kMaxValue;
  for (const CellId cell : truth_.cells.ids()) {
    if (truth_.cells.walkable(cell)) least = std::min(least, truth_.cells.cost(cell));
  }
  return least;
}

bool KnownTiles::forget() {
  const double cost = least_value();
  const bool is_as_before = std::exchange(unseen_cost_, cost) == cost;
  if (!is_as_before) blank_ = blank_tiles(truth_.cells, cost);
  if (!is_as_before || !learnt_.empty()) tiles_ = blank_;
  learnt_ = kNoCells;
  return is_as_before;
}

void KnownTiles::start_at(Cell start) {
  if (truth_.tiles != nullptr) own_ground_ = truth_.tiles->at(start.x, start.y).ground;
}

bool KnownTiles::is_open(Cell cell) const {
  return truth_.cells.walkable(truth_.cells.id(cell)) &&
         (truth_.tiles == nullptr || !rule_.is_uniform() || truth_.tiles->at(cell.x, cell.y).ground == own_ground_);
}

CellBox KnownTiles::find_surprises(CellBox part, CellBox view) {
  CellBox box = kNoCells;
  part.for_each([&](Cell cell) {
    if (reconcile<false>(cell, view)) box.take_in(cell);
  });
  return box;
}

void KnownTiles::learn(CellBox part, CellBox view) {
  part.for_each([&](Cell cell) { reconcile<true>(cell, view); });
  learnt_.take_in(part.least);
  learnt_.take_in(part.most.stepped(kNorthWest));
}

// Returns whether the cell, or what lies between it and its neighbours in sight, was not as it is known.
template <bool kLearns>
bool KnownTiles::reconcile(Cell cell, CellBox view) {
  const GridMap& cells = truth_.cells;
  const CellId id = cells.id(cell);
  Tile& tile = tiles_.at(cell.x, cell.y);
  bool differs = rule_.moves == MoveSet::eight_any && reconcile_pinches<kLearns>(cell, view);
  const bool is_ground = is_open(cell);

  if (!rule_.is_uniform() && !rule_.costs.are_values()) {
    if (rule_.costs.of(tile.letter()) != cells.cost(id)) {
      differs = true;
      if (kLearns) tile.own_letter = cells.letter(id);
    }
  } else if (!is_ground) {
    differs = differs || tile.ground != Ground::out_of_bounds;
    if (kLearns) tile = {};
  } else if (rule_.costs.are_values() && tiles_.cost(cell) != cells.cost(id)) {
    differs = true;
    if (kLearns) tiles_.set_cost(cell, cells.cost(id));
  }
  if (!is_ground) return differs;

  constexpr unsigned kStraightMoves = (1U << kStraightDirections) - 1;
  for (const unsigned side : Directions((rule_.is_on_hexagons() ? kHexagonMoves : kStraightMoves) & ~cells.moves(id))) {
    const Cell beyond = cell.stepped(side);
    if (!view.contains(beyond) || !is_open(beyond) || tiles_.is_fenced(cell, side)) continue;
    differs = true;
    if (kLearns) tiles_.add_fence(cell, side);
  }
  return differs;
}

// Two cells that touch between two walls may do so at a cliff. The upper one's corner is then raised.
template <bool kLearns>
bool KnownTiles::reconcile_pinches(Cell cell, CellBox view) {
  bool differs = false;
  CellBox{cell.stepped(kNorthWest), cell.stepped(kSouthEast)}.for_each([&](Cell block) {
    if (!view.contains(block) || !view.contains(block.stepped(kSouthEast))) return;
    for (const auto& [top, diagonal] : {std::pair(block, kSouthEast), std::pair(block.stepped(kEast), kSouthWest)}) {
      const Cell bottom = top.stepped(diagonal);
      Tile& tile = tiles_.at(top.x, top.y);
      std::uint8_t& corner = diagonal == kSouthEast ? tile.bottom_right : tile.bottom_left;
      if (corner != 0 || !is_open(top) || !is_open(bottom) || is_open({top.x, bottom.y}) ||
          is_open({bottom.x, top.y}) || truth_.cells.is_pinch(truth_.cells.id(top), diagonal))
        continue;
      differs = true;
      if (kLearns) corner = 1;
    }
  });
  return differs;
}

}  // namespace navbench
