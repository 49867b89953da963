#include "support/brute_force.hpp"

#include <algorithm>
#include <cmath>

namespace navbench {
namespace {

constexpr std::int64_t kHairsPerCell = 50'000'000;

bool joined(const GridMap& map, Cell from, int dx, int dy) {
  return map.can_step(from, dx > 0 ? kEast : dx < 0 ? kWest : dy > 0 ? kSouth : kNorth);
}

bool may_step(const GridMap& map, Cell from, int dx, int dy) {
  if (dx == 0 || dy == 0) return joined(map, from, dx, dy);
  return joined(map, from, dx, 0) && joined(map, from, 0, dy) && joined(map, {from.x + dx, from.y}, 0, dy) &&
         joined(map, {from.x, from.y + dy}, dx, 0);
}

}  // namespace

double brute_grid_length(const GridMap& map, Cell start, Cell goal) {
  IdVector<CellId, double> distance(map.id_count(), INFINITY);
  distance[map.id(start)] = 0;
  std::vector<Cell> changed{start};
  for (std::size_t i = 0; i < changed.size(); ++i) {
    const Cell cell = changed[i];
    for (int dx = -1; dx <= 1; ++dx) {
      for (int dy = -1; dy <= 1; ++dy) {
        if ((dx == 0 && dy == 0) || !may_step(map, cell, dx, dy)) continue;
        const Cell next{cell.x + dx, cell.y + dy};
        const double through = distance[map.id(cell)] + std::hypot(dx, dy);
        if (through >= distance[map.id(next)] - 1e-9) continue;
        distance[map.id(next)] = through;
        changed.push_back(next);
      }
    }
  }
  return distance[map.id(goal)];
}

BrutePlane::BrutePlane(const GridMap& map) {
  for (const CellId id : map.ids()) {
    if (!map.walkable(id)) continue;
    const Cell cell = map.cell(id);
    const std::int64_t left = cell.x * kHairsPerCell;
    const std::int64_t top = cell.y * kHairsPerCell;
    const std::int64_t right = left + kHairsPerCell;
    const std::int64_t bottom = top + kHairsPerCell;
    if (!joined(map, cell, -1, 0)) walls_.push_back({{{left, top}, {left, bottom}}});
    if (!joined(map, cell, 1, 0)) walls_.push_back({{{right, top}, {right, bottom}}});
    if (!joined(map, cell, 0, -1)) walls_.push_back({{{left, top}, {right, top}}});
    if (!joined(map, cell, 0, 1)) walls_.push_back({{{left, bottom}, {right, bottom}}});
    for (const int dx : {-1, 1}) {
      for (const int dy : {-1, 1}) {
        if (!may_step(map, cell, dx, dy))
          spots_.push_back({dx < 0 ? left + 1 : right - 1, dy < 0 ? top + 1 : bottom - 1});
      }
    }
  }
  for (const Spot a : spots_) {
    distances_.emplace_back();
    for (const Spot b : spots_) distances_.back().push_back(direct(a, b));
  }
  for (std::size_t k = 0; k < spots_.size(); ++k) {
    for (auto& from : distances_) {
      for (std::size_t j = 0; j < spots_.size(); ++j) from[j] = std::min(from[j], from[k] + distances_[k][j]);
    }
  }
}

double BrutePlane::direct(Spot a, Spot b) const {
  const auto side = [](Spot p, Spot q, Spot r) {
    const std::int64_t area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    return area > 0 ? 1 : area < 0 ? -1 : 0;
  };
  for (const auto& [c, d] : walls_) {
    if (side(c, d, a) != side(c, d, b) && side(a, b, c) * side(a, b, d) <= 0) return INFINITY;
  }
  return std::hypot(a.x - b.x, a.y - b.y) / kHairsPerCell;
}

double BrutePlane::length(Cell start, Cell goal, bool from_corners) const {
  const std::int64_t inset = from_corners ? 1 : kHairsPerCell / 2;
  const Spot from{start.x * kHairsPerCell + inset, start.y * kHairsPerCell + inset};
  const Spot to{goal.x * kHairsPerCell + inset, goal.y * kHairsPerCell + inset};
  std::vector<double> last(spots_.size());
  for (std::size_t j = 0; j < spots_.size(); ++j) last[j] = direct(spots_[j], to);
  double best = direct(from, to);
  for (std::size_t i = 0; i < spots_.size(); ++i) {
    const double first = direct(from, spots_[i]);
    for (std::size_t j = 0; j < spots_.size(); ++j) best = std::min(best, first + distances_[i][j] + last[j]);
  }
  return best;
}

}  // namespace navbench
