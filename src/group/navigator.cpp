#include "group/navigator.hpp"

#include "core/min_heap.hpp"
#include "group/neighbours.hpp"

namespace navbench {
namespace {

WaypointId after(WaypointId waypoint) { return static_cast<WaypointId>(number(waypoint) + 1); }

void start_on(Unit& unit, WaypointId waypoint) {
  unit.has_path = true;
  unit.waypoint = waypoint;
  unit.crumbs.clear();
  unit.in_sight_from = unit.position;
}

}  // namespace

std::optional<WaypointId> Navigator::plan_from(Point start) {
  constexpr double kLongestLeg = 1.5;
  const auto eased = [&](Point point) { return walls_.pushed_clear(point, kComfort * 1.01); };
  std::vector<Point> line;
  if (walls_.fits(eased(start), kComfort) && walls_.fits(eased(goal_), kComfort))
    line = search_(eased(start), eased(goal_), kComfort);
  if (line.empty()) line = search_(start, goal_, 1);
  if (line.empty()) return std::nullopt;

  const WaypointId first = waypoints_.add({line.front(), 0});
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int legs = static_cast<int>(std::ceil(distance(line[i - 1], line[i]) / kLongestLeg));
    for (int leg = 1; leg <= legs; ++leg)
      waypoints_.add({line[i - 1] + (line[i] - line[i - 1]) * (1.0 * leg / legs), 0});
  }
  for (Waypoint* later = &waypoints_.back(); later != &waypoints_[first]; --later) {
    later[-1].remaining = later->remaining + distance(later[-1].point, later->point);
  }
  return first;
}

void Navigator::plan_for(Unit& unit) {
  if (const auto first = plan_from(unit.position)) start_on(unit, *first);
}

void Navigator::share(WaypointId first, std::span<Unit> units) const {
  Neighbours neighbours;
  neighbours.file(units, kSight);
  MinHeap<double, std::uint32_t> told;
  const auto offer = [&](Point from, double remaining, WaypointId waypoint, const Unit* guide) {
    neighbours.for_each_near(from, [&](std::uint32_t id) {
      Unit& unit = units[id];
      const double total = remaining + distance(unit.position, from);
      if ((unit.has_path && unit.remaining <= total) || !sees(unit.position, from)) return;
      start_on(unit, waypoint);
      unit.remaining = total;
      told.push(total, id);
      if (guide == nullptr) return;
      unit.crumbs = guide->crumbs;
      unit.crumbs.push_back(from);
    });
  };
  for (WaypointId id = first;; id = after(id)) {
    offer(waypoints_[id].point, waypoints_[id].remaining, id, nullptr);
    if (waypoints_[id].remaining == 0) break;
  }
  while (!told.empty()) {
    const auto [remaining, id] = told.pop();
    if (remaining == units[id].remaining) offer(units[id].position, remaining, units[id].waypoint, &units[id]);
  }
}

// A path's arcs are chords, which cut in by a thousandth.
bool Navigator::sees(Point from, Point to) const {
  return distance(from, to) <= kSight && walls_.is_clear(from, to, 0.995);
}

void Navigator::aim_further(Unit& unit) const {
  while (!unit.crumbs.empty()) {
    const std::size_t count = unit.crumbs.size();
    if (!sees(unit.position, count > 1 ? unit.crumbs[count - 2] : waypoints_[unit.waypoint].point)) return;
    unit.crumbs.pop_back();
  }
  while (waypoints_[unit.waypoint].remaining > 0 && sees(unit.position, waypoints_[after(unit.waypoint)].point))
    unit.waypoint = after(unit.waypoint);
}

double Navigator::remaining_of(const Unit& unit) const {
  double remaining = waypoints_[unit.waypoint].remaining;
  Point later = waypoints_[unit.waypoint].point;
  for (const Point crumb : unit.crumbs) remaining += distance(std::exchange(later, crumb), crumb);
  return remaining + distance(unit.position, later);
}

void Navigator::guide(Unit& unit) const {
  aim_further(unit);
  if (!sees(unit.position, aim_of(unit)) && unit.in_sight_from != aim_of(unit))
    unit.crumbs.push_back(unit.in_sight_from);
  unit.in_sight_from = unit.position;
  unit.remaining = remaining_of(unit);
  const Point ahead = aim_of(unit) - unit.position;
  unit.heading = ahead * (1 / std::max(norm(ahead), kTopSpeed * kTimeStep));
}

}  // namespace navbench
