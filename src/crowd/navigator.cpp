#include "crowd/navigator.hpp"

#include "base/min_heap.hpp"
#include "crowd/neighbours.hpp"

namespace navbench {
namespace {

WaypointId after(WaypointId waypoint) { return static_cast<WaypointId>(number(waypoint) + 1); }

void start_on(Unit& unit, WaypointId waypoint) {
  unit.has_path = true;
  unit.waypoint = waypoint;
  unit.detour.clear();
  unit.in_sight_from = unit.position;
}

}  // namespace

std::optional<WaypointId> Navigator::plan_from(Point start) {
  const auto eased = [&](Point point) { return walls_.pushed_clear(point, kPreferredClearance * 1.01); };
  std::vector<Point> line;
  if (walls_.fits(eased(start), kPreferredClearance) && walls_.fits(eased(goal_), kPreferredClearance))
    line = search_(eased(start), eased(goal_), kPreferredClearance);
  if (line.empty()) line = search_(start, goal_, 1);
  return line.empty() ? std::nullopt : std::optional(add_path(line));
}

WaypointId Navigator::add_path(const std::vector<Point>& line) {
  constexpr double kLongestLeg = 1.5;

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

void Navigator::send_along(Unit& unit, const std::vector<Point>& line) { start_on(unit, add_path(line)); }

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
      unit.detour = guide->detour;
      unit.detour.push_back(from);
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
  return dot(to - from, to - from) <= kSight * kSight && walls_.is_clear(from, to, 0.995);
}

// To the furthest waypoint or the oldest detour point that is in sight, or else to where it last saw its aim.
void Navigator::find_way_back(Unit& unit) const {
  constexpr std::uint32_t kWindow = 12;
  std::uint32_t id = number(unit.waypoint);
  while (id < number(unit.waypoint) + kWindow && waypoints_[WaypointId{id}].remaining > 0) ++id;
  for (;; --id) {
    if (sees(unit.position, waypoints_[WaypointId{id}].point)) return start_on(unit, WaypointId{id});
    if (id == 0 || id + kWindow == number(unit.waypoint) || waypoints_[WaypointId{id - 1}].remaining == 0) break;
  }
  const auto seen = std::ranges::find_if(unit.detour, [&](Point crumb) { return sees(unit.position, crumb); });
  if (seen != unit.detour.end()) {
    unit.detour.erase(seen + 1, unit.detour.end());
  } else if (unit.in_sight_from != aim_of(unit)) {
    unit.detour.push_back(unit.in_sight_from);
  }
}

double Navigator::remaining_of(const Unit& unit) const {
  double remaining = waypoints_[unit.waypoint].remaining;
  Point later = waypoints_[unit.waypoint].point;
  for (const Point crumb : unit.detour) remaining += distance(std::exchange(later, crumb), crumb);
  return remaining + distance(unit.position, later);
}

void Navigator::guide(Unit& unit) const {
  while (waypoints_[unit.waypoint].remaining > 0 && sees(unit.position, waypoints_[after(unit.waypoint)].point))
    start_on(unit, after(unit.waypoint));
  if (!unit.detour.empty() || !sees(unit.position, aim_of(unit))) find_way_back(unit);
  unit.in_sight_from = unit.position;
  unit.remaining = remaining_of(unit);
  const Point ahead = aim_of(unit) - unit.position;
  unit.heading = ahead * (1 / std::max(norm(ahead), kTopSpeed * kTimeStep));
}

}  // namespace navbench
