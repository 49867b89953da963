#include <algorithm>

#include "world/world.hpp"

namespace navbench {

// Splitting a wall for a bottleneck may move it by a lattice unit or two.
double World::tolerance() const {
  return has_cells() ? kClearanceTolerance : std::max(kClearanceTolerance * frame_.scale, 4.0);
}

}  // namespace navbench
