#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"
#include "core/ids.hpp"
#include "world/tile_map.hpp"

namespace navbench {

// Which kinds of ground can be walked; see docs/formats.md.
enum class Terrain : std::uint8_t { standard, hog, land };
constexpr std::array<std::string_view, 3> names_of(Terrain) { return {"standard", "hog", "land"}; }

// Diagonal 4 + d lies between the straight directions d and d + 1.
enum Direction : unsigned { kEast, kSouth, kWest, kNorth, kSouthEast, kSouthWest, kNorthWest, kNorthEast };
inline constexpr unsigned kStraightDirections = 4;
inline constexpr unsigned kDirections = 8;
inline constexpr std::array<int, kDirections> kStepX = {1, 0, -1, 0, 1, -1, -1, 1};
inline constexpr std::array<int, kDirections> kStepY = {0, 1, 0, -1, 1, 1, -1, -1};

// One bit per direction.
using Moves = std::uint8_t;
constexpr bool has(unsigned moves, unsigned direction) { return ((moves >> direction) & 1U) != 0; }

struct Cell {
  int x = 0;
  int y = 0;
  friend bool operator==(Cell, Cell) = default;

  Cell stepped(unsigned direction, int steps = 1) const {
    return {x + kStepX[direction] * steps, y + kStepY[direction] * steps};
  }
  Point centre() const { return {x + 0.5, y + 0.5}; }
};

// The cells from `least` up to, not including, `most`.
struct CellBox {
  Cell least;
  Cell most;

  bool empty() const { return least.x >= most.x || least.y >= most.y; }

  // As far as a map of this size reaches.
  CellBox grown(int margin, int width, int height) const {
    return {{std::max(least.x - margin, 0), std::max(least.y - margin, 0)},
            {std::min(most.x + margin, width), std::min(most.y + margin, height)}};
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int y = least.y; y < most.y; ++y) {
      for (int x = least.x; x < most.x; ++x) visit(Cell{x, y});
    }
  }
};

// No gap between cells is narrower than a disc of this radius.
inline constexpr double kRadiusOfOneCell = 0.5;

enum class CellId : std::uint32_t {};

// Cells and the walls between them. A cliff is a wall with walkable cells on both sides.
class GridMap {
 public:
  GridMap(const TileMap& tiles, Terrain terrain);

  // For a disc wider than a cell: the cells where it fits, and the steps along which it stays clear. A diagonal step
  // may then be legal while the straight steps beside it are not.
  GridMap narrowed(double radius) const;
  bool is_narrowed() const { return is_narrowed_; }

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
  bool walkable(CellId id) const { return walkable_[number(id)]; }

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
  std::size_t bytes() const { return moves_.size() + walkable_.size() / 8; }

 private:
  friend class GridEditor;

  void open_edge(Cell cell, unsigned direction, bool joined);
  void add_diagonals();

  int width_;
  int height_;
  int stride_;
  std::array<std::uint32_t, kDirections> offsets_{};
  IdVector<CellId, Moves> moves_;
  std::vector<bool> walkable_;
  std::size_t walkable_count_ = 0;

  bool is_narrowed_ = false;
};

}  // namespace navbench
