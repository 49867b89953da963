#pragma once

#include "core/search/flood.hpp"
#include "engine/pathfinder.hpp"
#include "lab/tasks/crowd/crowd_costs.hpp"
#include "lab/tasks/crowd/crowd_map.hpp"

namespace navbench {

// The cheapest path of a disc from cell to cell, pulled straight wherever that costs no more. A line is empty where the
// disc has no such path, as through a gap that it fits only between the centres of cells.
class CheapestLines {
 public:
  // The map has costs. Both outlive this.
  CheapestLines(const CrowdMap& map, CrowdCosts& costs) : map_(map), costs_(costs), cells_(map.terrain().cells()) {}

  std::vector<Point> search(Point from, Point to, double radius);
  // Likewise from one flood for each goal and radius.
  std::vector<Point> read_field(Point from, Point to, double radius);

 private:
  double in_cells(double length) const { return length / map_.terrain().cell_side(); }
  World& narrowed(double radius) const { return map_.terrain().cells().narrowed(in_cells(radius)); }
  std::optional<Cell> cell_in_sight(Point point, double radius) const;
  std::vector<Point> pulled_straight(Point from, const Path& path, Point to, double radius) const;

  const CrowdMap& map_;
  CrowdCosts& costs_;
  engine::Map cells_;
  std::map<double, engine::Pathfinder> pathfinders_;  // by radius
  std::map<std::pair<CellId, double>, Flood<TerrainLabels>> fields_;
};

}  // namespace navbench
