#pragma once

#include <cstdint>
#include <string_view>

#include "world/world.hpp"

namespace navbench {

// Exact lines of sight between the centres and top-left corners of walkable cells.
class LineOfSight final : public Index {
 public:
  static constexpr std::string_view kName = "open squares";

  explicit LineOfSight(World& world);

  bool is_clear(Point from, Point to) const;
  IndexSize size() const override { return {bytes_of(open_radius_), {}}; }

 private:
  const GridMap& map_;
  // No wall lies between the cells within this many steps, so a line can leap over them.
  IdVector<CellId, std::uint8_t> open_radius_;
};

}  // namespace navbench
