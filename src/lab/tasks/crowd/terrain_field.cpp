#include "lab/tasks/crowd/terrain_field.hpp"

namespace navbench {

CellId cheapest_cell(const GridMap& grid) {
  CellId cheapest = kNo<CellId>;
  for (const CellId cell : grid.ids()) {
    if (grid.walkable(cell) && (cheapest == kNo<CellId> || grid.cost(cell) < grid.cost(cheapest))) cheapest = cell;
  }
  return cheapest;
}

TerrainField::TerrainField(World& cells, Point origin, double scale)
    : cells_(&cells), origin_(origin), scale_(scale), cheapest_(cells.grid().cost(cheapest_cell(cells.grid()))) {}

double TerrainField::cost_of_cell_at(Point among_cells) const {
  const GridMap& grid = cells_->grid();
  const std::optional<Cell> cell = grid.walkable_cell_at(among_cells);
  return cell ? grid.cost(grid.id(*cell)) / cheapest_ : 1;
}

// From one border of a cell to the next, by their shares of the way.
double TerrainField::cost_between(Point from, Point to) const {
  if (!has_costs()) return distance(from, to);
  const Point start = to_cells(from);
  const Point along = to_cells(to) - start;
  const auto first_border = [](double at, double towards) {
    return towards == 0 ? INFINITY : (std::floor(at) + (towards > 0 ? 1 : 0) - at) / towards;
  };
  Point border{first_border(start.x, along.x), first_border(start.y, along.y)};
  double mean = 0;
  for (double share = 0; share < 1;) {
    const double next = std::min({border.x, border.y, 1.0});
    mean += (next - share) * cost_of_cell_at(start + along * ((share + next) / 2));
    share = next;
    if (border.x == next) border.x += 1 / std::abs(along.x);
    if (border.y == next) border.y += 1 / std::abs(along.y);
  }
  return mean * distance(from, to);
}

double TerrainField::cost_along(const std::vector<Point>& line) const {
  double cost = 0;
  for (std::size_t i = 1; i < line.size(); ++i) cost += cost_between(line[i - 1], line[i]);
  return cost;
}

}  // namespace navbench
