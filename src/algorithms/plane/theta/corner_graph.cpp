#include "algorithms/plane/theta/corner_graph.hpp"

#include <array>

namespace navbench {

CornerGraph::CornerGraph(World& world) : stride_(world.grid().width() + 1) {
  const GridMap& map = world.grid();
  CellBox{{0, 0}, {stride_, map.height() + 1}}.for_each([&](Cell corner) { add_sectors(map, corner); });
}

void CornerGraph::add_sectors(const GridMap& map, Cell corner) {
  first_sector_.push_back(number(sectors_.next_id()));
  const auto cell_of = [&](int quadrant) { return Cell{corner.x - 1 + quadrant % 2, corner.y - 1 + quadrant / 2}; };
  const std::array<Quadrants, 4> joined_pairs = {
      map.can_step(cell_of(0), kEast) ? 0b0011U : 0, map.can_step(cell_of(0), kSouth) ? 0b0101U : 0,
      map.can_step(cell_of(1), kSouth) ? 0b1010U : 0, map.can_step(cell_of(2), kEast) ? 0b1100U : 0};
  Quadrants taken = 0;
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    Quadrants cells = 1U << quadrant;
    if ((taken & cells) != 0 || !map.walkable(cell_of(quadrant))) continue;
    for (Quadrants before = 0; before != cells;) {
      before = cells;
      for (const Quadrants pair : joined_pairs) cells |= (pair & cells) != 0 ? pair : 0;
    }
    taken |= cells;
    sectors_.add({PackedCell::of(corner), static_cast<std::uint8_t>(cells)});
  }
}

}  // namespace navbench
