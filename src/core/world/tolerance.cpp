#include <algorithm>

#include "core/world/world.hpp"

namespace navbench {

// The lattice follows the map's scale, and so the tolerance does. Rounding both sides of a gap to it may narrow the gap
// by a few steps.
double World::tolerance() const {
  constexpr double kMinSteps = 4;
  constexpr double kMaxSteps = 10;
  return has_cells() ? kClearanceTolerance : std::clamp(kClearanceTolerance * frame_.scale, kMinSteps, kMaxSteps);
}

}  // namespace navbench
