#include "algorithms/plane/theta/corner_vertices.hpp"

#include <cstdlib>

namespace navbench {

void CornerVertices::set_ends(const Query& query, Cell start, Cell goal) {
  ends_[0] = make_end(0, query.start, start);
  ends_[1] = query.goal == query.start ? ends_[0] : make_end(1, query.goal, goal);
}

CornerVertices::End CornerVertices::make_end(std::size_t position, Point point, Cell cell) const {
  assert(point == cell.centre() || point == real({cell.x, cell.y}));
  return {point == cell.centre() ? static_cast<Vertex>(graph_.sector_count() + position) : in(cell),
          cell,
          {corner_of(cell, 0, 0), corner_of(cell, 1, 0), corner_of(cell, 0, 1), corner_of(cell, 1, 1)}};
}

CornerVertices::Vertex CornerVertices::corner_of(Cell cell, int right, int down) const {
  Vertex found{};
  graph_.for_each_sector({cell.x + right, cell.y + down}, carried(kSouthEastQuadrant, right, down),
                         [&](SectorId sector) { found = sector; });
  return found;
}

bool CornerVertices::sees(Vertex from, Vertex to) const {
  const Point a = point(from);
  const Point b = point(to);
  if (!is_centre(from) && (a.x == b.x || a.y == b.y)) return sees_along_border(graph_.sector(from), graph_.sector(to));
  const auto first = cell_towards(from, b - a);
  const auto last = cell_towards(to, a - b);
  return first && last && sight_.is_clear(a, *first, b, *last);
}

// The cell through which a line leaves a vertex. None where that cell is not in the vertex's sector.
std::optional<Cell> CornerVertices::cell_towards(Vertex vertex, Point direction) const {
  if (is_centre(vertex)) return end_at(vertex).cell;
  const auto [corner, cells] = graph_.sector(vertex);
  const int left = direction.x < 0 ? 1 : 0;
  const int up = direction.y < 0 ? 1 : 0;
  if ((cells & (kSouthEastQuadrant >> (left + 2 * up))) == 0) return std::nullopt;
  return Cell{corner.x - left, corner.y - up};
}

// A line along the borders of cells may run on either side of a cliff, so it follows every sector that it can be in.
bool CornerVertices::sees_along_border(CornerGraph::Sector from, CornerGraph::Sector to) const {
  Cell corner = from.corner.cell();
  const int step_x = std::clamp(to.corner.x - corner.x, -1, 1);
  const int step_y = std::clamp(to.corner.y - corner.y, -1, 1);
  Quadrants cells = from.cells;
  for (int remaining = std::abs(to.corner.x - corner.x) + std::abs(to.corner.y - corner.y); remaining > 0;) {
    const int leap = cells == kAllQuadrants ? std::min(sight_.open_radius(corner) - 1, remaining) : 0;
    const int steps = std::max(leap, 1);
    corner = {corner.x + steps * step_x, corner.y + steps * step_y};
    remaining -= steps;
    if (leap > 0) continue;
    const Quadrants arriving = carried(cells, step_x, step_y);
    if (arriving == 0) return false;
    cells = 0;
    graph_.for_each_sector(corner, arriving, [&](SectorId sector) { cells |= graph_.sector(sector).cells; });
  }
  return (cells & to.cells) != 0;
}

}  // namespace navbench
