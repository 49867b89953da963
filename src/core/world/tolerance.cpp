#include <algorithm>

#include "core/world/world.hpp"

namespace navbench {

// The lattice follows the map's scale, and so the tolerance does. Rounding both sides of a gap to it may narrow the gap
// by a few steps.
double World::tolerance() const {
  constexpr double kMinSteps = 4;
  constexpr double kMaxSteps = 10;
  if (has_cells() && !frame_.takes_exact_ends()) return kClearanceTolerance;
  const double steps = has_cells() ? frame_.steps_per_cell : 1;
  return std::clamp(kClearanceTolerance * frame_.scale * steps, kMinSteps, kMaxSteps) / steps;
}

}  // namespace navbench
