#include "algorithms/grid/cpd/cell_order.hpp"

namespace navbench {

Lists<OpenCell> order_cells(const GridMap& map) {
  Lists<OpenCell> order;
  std::vector<bool> is_listed(map.id_count());
  std::vector<CellId> pending;
  for (const CellId seed : map.ids()) {
    if (!map.walkable(seed) || is_listed[number(seed)]) continue;
    for (pending.assign(1, seed); !pending.empty();) {
      const CellId cell = pending.back();
      pending.pop_back();
      if (is_listed[number(cell)]) continue;
      is_listed[number(cell)] = true;
      order.add({cell, map.cell(cell)});
      for (const unsigned direction : {kNorthEast, kNorthWest, kSouthWest, kSouthEast, kSouth, kNorth, kWest, kEast}) {
        if (has(map.moves(cell), direction)) pending.push_back(map.neighbour(cell, direction));
      }
    }
    order.close_list();
  }
  return order;
}

}  // namespace navbench
