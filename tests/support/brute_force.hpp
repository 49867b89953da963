#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/world/grid_map.hpp"

// Slow and plain, and independent of both the planners and the checker. Infinite where there is no path.
namespace navbench {

double brute_grid_length(const GridMap& map, Cell start, Cell goal);

// A visibility graph on points a hair inside each cell at its corners, in which no line may touch a wall.
class BrutePlane {
 public:
  explicit BrutePlane(const GridMap& map);

  double length(Cell start, Cell goal, bool from_corners) const;

 private:
  struct Spot {
    std::int64_t x;
    std::int64_t y;
  };

  double direct(Spot a, Spot b) const;

  std::vector<std::array<Spot, 2>> walls_;
  std::vector<Spot> spots_;
  std::vector<std::vector<double>> distances_;
};

}  // namespace navbench
