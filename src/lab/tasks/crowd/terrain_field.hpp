#pragma once

#include "core/world/world.hpp"

namespace navbench {

// Ground that costs up to so many times as much is not worth avoiding.
inline constexpr double kAboutAsCheap = 1.2;

// The grid has costs, and some ground.
CellId cheapest_cell(const GridMap& grid);

// The costs of a grid's ground in the crowd's plane, as multiples of the cheapest.
class TerrainField {
 public:
  // All ground costs the same.
  TerrainField() = default;
  // A point of the crowd lies at origin + point * scale among the cells, which outlive this.
  TerrainField(World& cells, Point origin, double scale);

  bool has_costs() const { return cells_ != nullptr; }
  // In the units of --costs.
  double cheapest() const { return cheapest_; }

  // A wall counts as the cheapest ground, since no unit gets there.
  double cost_at(Point point) const { return has_costs() ? cost_of_cell_at(to_cells(point)) : 1; }
  double cost_between(Point from, Point to) const;
  double cost_along(const std::vector<Point>& line) const;

  // The rest is only for a map that has costs.
  World& cells() const { return *cells_; }
  double cell_side() const { return 1 / scale_; }
  Point to_cells(Point point) const { return origin_ + point * scale_; }
  Point from_cells(Point point) const { return (point - origin_) * (1 / scale_); }

 private:
  double cost_of_cell_at(Point among_cells) const;

  World* cells_ = nullptr;
  Point origin_;
  double scale_ = 1;
  double cheapest_ = 1;
};

}  // namespace navbench
