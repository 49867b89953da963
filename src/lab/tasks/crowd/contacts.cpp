#include "lab/tasks/crowd/contacts.hpp"

#include "lab/check/path_rules.hpp"

namespace navbench {

void Contacts::count(std::span<const Unit> units, const WallMap& walls, double scale, bool with_units_at_rest) {
  struct Disc {
    double order;
    Point centre;
    double radius;
  };
  // Along a slanted line, so that a rank of units does not share one place on it.
  const auto order_of = [](Point point) { return point.x + point.y / 3; };
  std::vector<Disc> discs;
  discs.reserve(units.size());
  for (const Unit& unit : units) {
    discs.push_back({order_of(unit.position), unit.position, unit.radius});
    if (!with_units_at_rest && unit.velocity == Point{}) continue;
    const double room = unit.radius * scale * (1 - 1e-8);
    if (nearest_approach(walls, {{unit.position * scale}, {}}, room).distance < room) ++with_walls;
  }
  std::ranges::sort(discs, {}, &Disc::order);
  for (auto first = discs.begin(); first != discs.end(); ++first) {
    for (auto second = first + 1; second != discs.end() && second->order - first->order < 2.2; ++second) {
      if (std::abs(second->centre.y - first->centre.y) >= 2) continue;
      const double overlap = (first->radius + second->radius - distance(first->centre, second->centre)) /
                             std::min(first->radius, second->radius);
      deepest_overlap = std::max(deepest_overlap, overlap);
      overlaps += overlap > 0.2 ? 1 : 0;
    }
  }
}

}  // namespace navbench
