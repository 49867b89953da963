#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/ids.hpp"
#include "core/search/packed_cell.hpp"
#include "core/world/world.hpp"

namespace navbench {

// A set of the four cells round a corner, one bit for each:
//
//   1 | 2
//   --+--
//   4 | 8
using Quadrants = unsigned;
inline constexpr Quadrants kSouthEastQuadrant = 8;
inline constexpr Quadrants kAllQuadrants = 15;

// Those of the cells that also touch the next corner in a direction, as quadrants of that corner.
constexpr Quadrants carried(Quadrants cells, int step_x, int step_y) {
  if (step_x != 0) cells = step_x > 0 ? (cells & 0b1010U) >> 1 : (cells & 0b0101U) << 1;
  if (step_y != 0) cells = step_y > 0 ? (cells & 0b1100U) >> 2 : (cells & 0b0011U) << 2;
  return cells;
}

enum class SectorId : std::uint32_t {};

// The corners of walkable cells. Walls divide the cells round a corner into sectors, and each sector is a vertex of its
// own, so no path passes through a cliff or a pinch. A corner is named after the cell whose top-left corner it is.
class CornerGraph final : public Index {
 public:
  static constexpr std::string_view kName = "corners";

  struct Sector {
    PackedCell corner;
    std::uint8_t cells = 0;  // quadrants
  };

  explicit CornerGraph(World& world);

  std::size_t sector_count() const { return sectors_.size(); }
  const Sector& sector(SectorId id) const { return sectors_[id]; }

  // The sectors of a corner that hold any of these cells.
  template <class Visit>
  void for_each_sector(Cell corner, Quadrants cells, Visit visit) const {
    for (std::uint32_t id = first_sector_[corner.y * stride_ + corner.x]; cells != 0; ++id) {
      const Quadrants own = sectors_[SectorId{id}].cells;
      assert(sectors_[SectorId{id}].corner.cell() == corner);
      if ((own & cells) != 0) visit(SectorId{id});
      cells &= ~own;
    }
  }

  // Along the sides and diagonals of the sector's cells.
  template <class Visit>
  void for_each_neighbour(SectorId id, Visit visit) const {
    const Sector from = sectors_[id];
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      const Quadrants shared = carried(from.cells, kStepX[direction], kStepY[direction]);
      if (shared != 0) for_each_sector(from.corner.cell().stepped(direction), shared, visit);
    }
  }

  IndexSize size() const override { return {bytes_of(first_sector_, sectors_), {{"sectors", sectors_.size()}}}; }

 private:
  void add_sectors(const GridMap& map, Cell corner);

  int stride_;
  std::vector<std::uint32_t> first_sector_;  // by corner; its sectors are consecutive
  IdVector<SectorId, Sector> sectors_;
};

}  // namespace navbench
