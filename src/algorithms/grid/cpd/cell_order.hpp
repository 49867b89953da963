#pragma once

#include "core/base/lists.hpp"
#include "core/search/packed_cell.hpp"

namespace navbench {

// The walkable cells, one list for each component, in an order in which neighbours are mostly close together.
Lists<OpenCell> order_cells(const GridMap& map);

}  // namespace navbench
