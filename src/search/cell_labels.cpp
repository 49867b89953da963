#include "search/cell_labels.hpp"

#include <algorithm>

#include "search/grid_planner.hpp"

namespace navbench {

CellLabels::CellLabels(const GridMap& map) : map_(map), labels_(map.id_count(), UINT64_MAX) {
  for (unsigned direction = 0; direction < kDirections; ++direction) {
    const auto id_step = static_cast<std::int32_t>(map.neighbour(CellId{}, direction));
    steps_[direction] = {OpenCell::pack(id_step, kStepX[direction], kStepY[direction]),
                         static_cast<Label>(step_cost(direction)) << kCostShift | direction};
  }
}

CellLabels::Label CellLabels::begin_search() {
  if (age_ == 0) {
    std::ranges::fill(labels_, UINT64_MAX);
    age_ = kOldest;
  }
  return --age_ << kAgeShift | Label{1} << kCostShift;
}

Expansion CellLabels::describe(Cell cell, Cost estimate) const {
  const CellId id = map_.id(cell);
  const Cost cost = g(labels_[id]);
  const CellId parent = cost == 0 ? kNo<CellId> : map_.neighbour_behind(id, arrival(labels_[id]));
  return {number(id), number(parent), {cell.centre()}, in_cells(cost), in_cells(cost + estimate)};
}

void CellLabels::sketch(Sketch& sketch) const {
  sketch.expanded = cell_runs(map_, [&](Cell cell) {
    const Label label = labels_[map_.id(cell)];
    return label >> kAgeShift == age_ && is_closed(label);
  });
}

void CellLabels::append_path(Cell start, Cell end, Path& path) const {
  const auto first = std::ssize(path.points);
  unsigned heading = kDirections;
  for (Cell cell = end; cell != start; cell = cell.stepped(heading, -1)) {
    const unsigned arrived = arrival(labels_[map_.id(cell)]);
    if (arrived != heading) path.points.push_back(cell.centre());
    heading = arrived;
  }
  path.points.push_back(start.centre());
  std::reverse(path.points.begin() + first, path.points.end());
}

}  // namespace navbench
