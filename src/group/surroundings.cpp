#include "group/surroundings.hpp"

#include <bit>
#include <unordered_set>

#include "core/min_heap.hpp"
#include "world/grid_map.hpp"

namespace navbench {

Surroundings::Surroundings(const WallField& walls, Point centre, double clearance, double area) : centre_(centre) {
  struct Step {
    Cell cell;
    std::uint32_t from;
  };
  const auto point_of = [&](Cell cell) { return centre + real({cell.x, cell.y}) * kSpacing; };
  const auto room_at = [&](Point point) {
    return std::min(norm(walls.offset_from_walls(point, 2 * clearance)), clearance);
  };
  std::unordered_set<std::uint64_t> reached;
  MinHeap<double, Step> open;
  for (open.push(0, {}); !open.empty() && (places_.empty() || places_.back().area < area);) {
    const auto [way, step] = open.pop();
    if (!reached.insert(std::bit_cast<std::uint64_t>(step.cell)).second) continue;
    const auto id = static_cast<std::uint32_t>(places_.size());
    for (const Cell corner :
         {step.cell, step.cell.stepped(kWest), step.cell.stepped(kNorth), step.cell.stepped(kNorthWest)}) {
      squares_.emplace(std::bit_cast<std::uint64_t>(corner), id);
    }
    const Point point = point_of(step.cell);
    places_.push_back({point, way, step.from, static_cast<double>(squares_.size()) * kSpacing * kSpacing});

    const double room = room_at(point) * (1 - 1e-9);
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      const Cell next = step.cell.stepped(direction);
      if (reached.contains(std::bit_cast<std::uint64_t>(next)) || !walls.is_clear(point, point_of(next), room))
        continue;
      open.push(way + distance(point, point_of(next)), {next, id});
    }
  }
}

const Surroundings::Place* Surroundings::find(Point point) const {
  const Point offset = (point - centre_) * (1 / kSpacing);
  if (std::max(std::abs(offset.x), std::abs(offset.y)) > static_cast<double>(places_.size())) return nullptr;
  const auto found = squares_.find(std::bit_cast<std::uint64_t>(
      Cell{static_cast<int>(std::floor(offset.x)), static_cast<int>(std::floor(offset.y))}));
  return found == squares_.end() ? nullptr : &places_[found->second];
}

}  // namespace navbench
