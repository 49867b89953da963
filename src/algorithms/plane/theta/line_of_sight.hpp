#pragma once

#include <cstdint>
#include <string_view>

#include "core/world/world.hpp"

namespace navbench {

// Exact lines of sight between the centres and corners of walkable cells.
class LineOfSight final : public Index {
 public:
  static constexpr std::string_view kName = "open squares";

  explicit LineOfSight(World& world);

  // Each end counts as lying in the cell that is given with it.
  bool is_clear(Point from, Cell from_cell, Point to, Cell to_cell) const;

  int open_radius(Cell cell) const { return open_radius_[map_.id(cell)]; }
  IndexSize size() const override { return {bytes_of(open_radius_), {}}; }

 private:
  const GridMap& map_;
  // No wall lies between the cells within this many steps, so a line can leap over them.
  IdVector<CellId, std::uint8_t> open_radius_;
};

}  // namespace navbench
