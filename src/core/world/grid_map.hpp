#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/ids.hpp"
#include "core/geometry/point.hpp"
#include "core/world/cell.hpp"
#include "core/world/index_bytes.hpp"
#include "core/world/movement_rule.hpp"
#include "core/world/tile_map.hpp"

namespace navbench {

// What an edit of the tiles did to a grid.
struct GridChange {
  CellBox edited;                     // the tiles
  CellBox affected;                   // the cells whose moves can depend on those
  std::vector<CellId> changed_cells;  // those of them whose moves or costs are different now
  CellBox changed = kNoCells;         // the least box round those
};

// Cells and the walls between them. A cliff is a wall with walkable cells on both sides.
class GridMap {
 public:
  GridMap(const TileMap& tiles, MovementRule rule);

  const MovementRule& rule() const { return rule_; }

  // For a disc wider than a cell: the cells where it fits, and the steps along which it stays clear. A diagonal step
  // may then be legal while the straight steps beside it are not.
  GridMap narrowed(double radius) const;
  bool is_narrowed() const { return narrowed_to_ > 0; }

  // Whether a diagonal step can be legal though a straight step beside it is not.
  bool has_lone_diagonals() const { return is_narrowed() || rule_.cuts_corners() || rule_.is_on_hexagons(); }

  // The tiles in the box have changed.
  GridChange update(const TileMap& tiles, CellBox box);

  int width() const { return width_; }
  int height() const { return height_; }

  // Ids run past the end of each row; the cells there are not walkable.
  std::size_t id_count() const { return moves_.size(); }
  IdRange<CellId> ids() const { return moves_.ids(); }
  CellId id(Cell cell) const { return static_cast<CellId>(cell.y * stride_ + cell.x); }
  Cell cell(CellId id) const {
    return {static_cast<int>(number(id) % stride_), static_cast<int>(number(id) / stride_)};
  }
  CellId neighbour(CellId id, unsigned direction, int steps = 1) const {
    return static_cast<CellId>(number(id) + offsets_[direction] * static_cast<std::uint32_t>(steps));
  }
  CellId neighbour_behind(CellId id, unsigned direction) const { return neighbour(id, direction, -1); }

  Moves moves(CellId id) const { return moves_[id]; }
  void prefetch_moves(CellId id) const { __builtin_prefetch(&moves_[id]); }
  bool walkable(CellId id) const { return walkable_[number(id)]; }

  // Of its ground, and 0 for a wall. Only where the rule has costs.
  double cost(CellId id) const { return values_.empty() ? rule_.costs.of(letters_[id]) : values_[id]; }
  // Only where the costs go by letters.
  char letter(CellId id) const { return letters_[id]; }
  bool have_one_ground(CellId a, CellId b) const {
    return rule_.is_uniform() || (values_.empty() ? letters_[a] == letters_[b] : values_[a] == values_[b]);
  }
  // Whether a diagonal step from this cell to the south-east may pass between two obstacles, and likewise to the
  // south-west. Only under `8-any`.
  bool is_pinch(CellId top, unsigned diagonal) const { return !pinches_.empty() && has(pinches_[top], diagonal); }

  // These accept cells off the map.
  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }
  bool walkable(Cell cell) const { return contains(cell) && walkable(id(cell)); }
  bool can_step(Cell cell, unsigned direction) const { return contains(cell) && has(moves(id(cell)), direction); }

  std::optional<Cell> walkable_cell_at(Point point) const {
    if (!(point.x >= 0 && point.y >= 0 && point.x < width_ && point.y < height_)) return std::nullopt;
    const Cell cell{static_cast<int>(point.x), static_cast<int>(point.y)};
    return walkable(id(cell)) ? std::optional(cell) : std::nullopt;
  }

  std::size_t walkable_count() const { return walkable_count_; }

  // True where some wall has walkable cells on both sides, which a free/blocked bitmap cannot show.
  bool has_thin_walls() const;
  // Writes all that a search can tell about this grid and its rule.
  void describe(IndexWriter& writer) const;
  std::size_t bytes() const { return bytes_of(moves_, letters_, values_, pinches_) + walkable_.size() / 8; }

 private:
  void open_edge(Cell cell, unsigned direction, bool joined);
  void find_pinches(const TileMap& tiles);
  void add_diagonals();
  void add_cutting_diagonals();
  void join_hexagons(const TileMap& tiles);

  MovementRule rule_;
  int width_;
  int height_;
  int stride_;
  std::array<std::uint32_t, kDirections> offsets_{};
  IdVector<CellId, Moves> moves_;
  std::vector<bool> walkable_;
  IdVector<CellId, char> letters_;
  IdVector<CellId, double> values_;  // in place of the letters, under `--costs values`
  IdVector<CellId, Moves> pinches_;
  std::size_t walkable_count_ = 0;

  double narrowed_to_ = 0;  // a radius
};

}  // namespace navbench
