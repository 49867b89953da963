#pragma once

#include <cstdint>

#include "core/world/grid_map.hpp"

namespace navbench {

// Four bytes, for queues and tables.
struct PackedCell {
  std::uint16_t x = 0;
  std::uint16_t y = 0;

  static PackedCell of(Cell cell) { return {static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y)}; }
  Cell cell() const { return {x, y}; }
};

// A cell's id and coordinates in one word, so that one addition steps all three.
class OpenCell {
 public:
  OpenCell() = default;
  OpenCell(CellId id, Cell cell) : word_(number(id) + pack(0, cell.x, cell.y)) {}

  static std::uint64_t pack(std::int64_t id, std::int64_t x, std::int64_t y) {
    return static_cast<std::uint64_t>(id + x * (std::int64_t{1} << 32) + y * (std::int64_t{1} << 48));
  }
  // What a step in this direction adds. Off the map, the id is still right as a signed number.
  static std::uint64_t step(const GridMap& map, unsigned direction) {
    return pack(static_cast<std::int32_t>(map.neighbour(CellId{}, direction)), kStepX[direction], kStepY[direction]);
  }
  OpenCell operator+(std::uint64_t packed_step) const {
    OpenCell sum = *this;
    sum.word_ += packed_step;
    return sum;
  }

  CellId id() const { return static_cast<CellId>(static_cast<std::uint32_t>(word_)); }
  Cell cell() const { return {static_cast<std::uint16_t>(word_ >> 32), static_cast<int>(word_ >> 48)}; }

 private:
  std::uint64_t word_ = 0;
};

}  // namespace navbench
