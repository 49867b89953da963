#pragma once

#include <cstddef>

namespace navbench {

// Each is counted once for each step.
struct Contacts {
  std::size_t with_walls = 0;
  std::size_t overlaps = 0;    // of more than a fifth of the smaller radius
  double deepest_overlap = 0;  // in such radii
};

}  // namespace navbench
