#pragma once

#include <span>

#include "core/rules/wall_map.hpp"
#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// Each is counted once for each step.
struct Contacts {
  std::size_t with_walls = 0;
  std::size_t overlaps = 0;    // of more than a fifth of the smaller radius
  double deepest_overlap = 0;  // in such radii

  // With the checker's walls and a sweep, which no steering uses. `scale` takes the units into the walls' own units.
  void count(std::span<const Unit> units, const WallMap& walls, double scale, bool with_units_at_rest);
};

}  // namespace navbench
