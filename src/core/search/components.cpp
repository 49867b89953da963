#include "core/search/components.hpp"

#include <vector>

namespace navbench {

Components::Components(World& world) : labels_(world.grid().id_count(), UINT32_MAX) {
  const GridMap& map = world.grid();
  std::vector<CellId> pending;
  for (const CellId seed : map.ids()) {
    if (!map.walkable(seed) || labels_[seed] != UINT32_MAX) continue;
    labels_[seed] = count_;
    for (pending.push_back(seed); !pending.empty();) {
      const CellId cell = pending.back();
      pending.pop_back();
      // East comes last, so that the flood runs along rows. Only lone diagonals join more than straight steps do.
      for (unsigned direction = map.has_lone_diagonals() ? kDirections : kStraightDirections; direction-- > 0;) {
        const CellId next = map.neighbour(cell, direction);
        if (!has(map.moves(cell), direction) || labels_[next] != UINT32_MAX) continue;
        labels_[next] = count_;
        pending.push_back(next);
      }
    }
    ++count_;
  }
}

}  // namespace navbench
