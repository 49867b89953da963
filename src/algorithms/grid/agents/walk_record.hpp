#pragma once

#include <vector>

#include "core/world/cell.hpp"

namespace navbench {

// What an agent saw on one walk. While a later walk takes the same steps, it reads this and need not look.
struct WalkRecord {
  // The cells in the box are in sight after so many steps, and some are not as the agent took them to be.
  struct Surprise {
    std::size_t step;
    CellBox box;
  };

  std::vector<std::uint8_t> directions;
  std::vector<Surprise> surprises;
  bool has_first_look = false;
};

}  // namespace navbench
