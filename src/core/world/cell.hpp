#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/geometry/point.hpp"

namespace navbench {

// Diagonal 4 + d lies between the straight directions d and d + 1.
enum Direction : unsigned { kEast, kSouth, kWest, kNorth, kSouthEast, kSouthWest, kNorthWest, kNorthEast };
inline constexpr unsigned kStraightDirections = 4;
inline constexpr unsigned kDirections = 8;
inline constexpr std::array<int, kDirections> kStepX = {1, 0, -1, 0, 1, -1, -1, 1};
inline constexpr std::array<int, kDirections> kStepY = {0, 1, 0, -1, 1, 1, -1, -1};

constexpr unsigned opposite(unsigned direction) { return direction ^ 2U; }

// One bit per direction.
using Moves = std::uint8_t;
constexpr bool has(unsigned moves, unsigned direction) { return ((moves >> direction) & 1U) != 0; }

// The directions of a mask, for a range-based for.
class Directions {
 public:
  explicit Directions(unsigned moves) : moves_(moves) {}

  Directions begin() const { return *this; }
  static Directions end() { return Directions(0); }
  unsigned operator*() const { return std::countr_zero(moves_); }
  void operator++() { moves_ &= moves_ - 1; }
  bool operator==(const Directions&) const = default;

 private:
  unsigned moves_;
};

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

  bool contains(Cell cell) const {
    return cell.x >= least.x && cell.y >= least.y && cell.x < most.x && cell.y < most.y;
  }

  void take_in(Cell cell) {
    least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
    most = {std::max(most.x, cell.x + 1), std::max(most.y, cell.y + 1)};
  }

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

  // The row or column of the box that lies farthest in a straight direction.
  CellBox side(unsigned straight) const {
    return {{straight == kEast ? most.x - 1 : least.x, straight == kSouth ? most.y - 1 : least.y},
            {straight == kWest ? least.x + 1 : most.x, straight == kNorth ? least.y + 1 : most.y}};
  }
};

// Ready for take_in().
inline constexpr CellBox kNoCells{{INT32_MAX, INT32_MAX}, {0, 0}};

// No gap between cells is narrower than a disc of this radius.
inline constexpr double kRadiusOfOneCell = 0.5;

enum class CellId : std::uint32_t {};

}  // namespace navbench
