#include "lab/tasks/crowd/navigator.hpp"

#include "core/base/min_heap.hpp"
#include "lab/tasks/crowd/neighbours.hpp"

namespace navbench {
namespace {

void start_on(const Unit& unit, Course& course, std::size_t waypoint, bool in_lane) {
  course.waypoint = waypoint;
  course.is_in_lane = in_lane;
  course.detour.clear();
  course.in_sight_from = unit.position;
}

double length_left(const Unit& unit, const Course& course) {
  double length = (*course.route)[course.waypoint].remaining;
  Point later = course.target();
  for (const Point point : course.detour) length += distance(std::exchange(later, point), point);
  return length + distance(unit.position, later);
}

// A unit that is beside its lane is not behind.
double remaining_of(const Unit& unit, const Course& course) {
  if (!course.is_in_lane || !course.detour.empty() || course.waypoint == course.route->last())
    return length_left(unit, course);
  const GroupPath::Waypoint& at = (*course.route)[course.waypoint];
  return at.remaining + std::abs(cross(course.target() - unit.position, at.across));
}

// How far the waypoint's line across the band is ahead of the unit.
double lead_of(const GroupPath::Waypoint& waypoint, const Unit& unit) {
  return cross(waypoint.point - unit.position, waypoint.across);
}

}  // namespace

void Navigator::send_along(const Unit& unit, Course& course, const std::vector<Point>& line) {
  course.route = std::make_shared<GroupPath>(line, unit.radius);
  start_on(unit, course, 0, false);
}

void Navigator::send_abreast(const Unit& unit, Course& course, const std::vector<Point>& line,
                             Queueing queueing) const {
  if (line.size() == 1 || !course.route || !course.is_in_lane) return send_along(unit, course, line);
  const GroupPath::Waypoint& at = (*course.route)[course.waypoint];
  const double width = at.left - at.right;
  GroupPath route(line, unit.radius);
  route.measure_room(walls_, width);
  route.taper();
  route.fit_formation(-course.lane * width, (1 - course.lane) * width, queueing);
  course.route = std::make_shared<GroupPath>(std::move(route));
  start_on(unit, course, 0, false);
}

bool Navigator::sees_near(const Unit& unit, Point point) const {
  const Point offset = point - unit.position;
  return dot(offset, offset) <= kSight * kSight * unit.radius * unit.radius && sees(unit, point);
}

// At the waypoint beside the unit, or a little further on.
bool Navigator::join_lane(const Unit& unit, Course& course) const {
  const GroupPath& route = *course.route;
  const std::size_t nearest = route.waypoint_beside(unit.position);
  for (const bool in_lane : {true, false}) {
    for (const std::size_t ahead : {4, 12, 0}) {
      const std::size_t waypoint = std::min(nearest + ahead, route.last());
      if (!sees(unit, in_lane ? route[waypoint].in_lane(course.lane) : route[waypoint].point)) continue;
      start_on(unit, course, waypoint, in_lane);
      return true;
    }
  }
  return false;
}

// To the oldest point that is in sight, however far off. A crowd that had to come near each point would jam there.
// False where it sees none, nor its target.
bool Navigator::shorten_detour(const Unit& unit, Course& course) const {
  std::vector<Point>& detour = course.detour;
  if (sees(unit, course.target())) {
    detour.clear();
    return true;
  }
  const auto seen = std::ranges::find_if(detour, [&](Point point) { return sees(unit, point); });
  if (seen == detour.end()) return false;
  detour.erase(seen + 1, detour.end());
  return true;
}

void Navigator::share(const std::shared_ptr<const GroupPath>& route, std::span<Unit> units,
                      std::span<Course> courses) const {
  MinHeap<double, std::uint32_t> told;
  const auto tell = [&](std::uint32_t id) { told.push(units[id].remaining = length_left(units[id], courses[id]), id); };
  for (std::uint32_t id = 0; id < units.size(); ++id) {
    courses[id].route = route;
    if (!join_lane(units[id], courses[id])) courses[id].route = nullptr;
    if (courses[id].route) tell(id);
  }
  if (told.size() == units.size()) return;

  Neighbours neighbours;
  neighbours.file(units, kSight * units.front().radius);
  while (!told.empty()) {
    const std::uint32_t guide = told.pop().value;
    neighbours.for_each_near(units[guide].position, [&](std::uint32_t id) {
      Course& course = courses[id];
      if (course.route || !sees_near(units[id], units[guide].position)) return;
      course = courses[guide];
      course.in_sight_from = units[id].position;
      course.detour.push_back(units[guide].position);
      shorten_detour(units[id], course);
      tell(id);
    });
  }
}

bool Navigator::try_waypoint(const Unit& unit, Course& course, std::size_t waypoint, bool in_lane) const {
  const GroupPath::Waypoint& at = (*course.route)[waypoint];
  if (in_lane ? lead_of(at, unit) > kSight * unit.radius || !sees(unit, at.in_lane(course.lane))
              : !sees_near(unit, at.point))
    return false;
  start_on(unit, course, waypoint, in_lane);
  return true;
}

// By heading for the next waypoint, before it has all but reached this one.
bool Navigator::would_cut_dear_ground(const Unit& unit, const Course& course) const {
  constexpr double kAllButReached = 2;
  if (!terrain_.has_costs() || distance(unit.position, course.target()) < kAllButReached * unit.radius) return false;
  const GroupPath::Waypoint& next = (*course.route)[course.waypoint + 1];
  const Point target = course.is_in_lane ? next.in_lane(course.lane) : next.point;
  const double at_ends = std::max(terrain_.cost_at(unit.position), terrain_.cost_at(target));
  return terrain_.cost_between(unit.position, target) > kAboutAsCheap * at_ends * distance(unit.position, target);
}

void Navigator::advance(const Unit& unit, Course& course) const {
  const GroupPath& route = *course.route;
  while (course.waypoint < route.last() && !would_cut_dear_ground(unit, course)) {
    const std::size_t next = course.waypoint + 1;
    const bool has_lanes = route[next].left != 0 || route[next].right != 0;
    if (has_lanes && try_waypoint(unit, course, next, true)) continue;
    // It stays in its lane for as long as that leads on.
    const bool is_leading_on = course.is_in_lane && lead_of(route[course.waypoint], unit) > 2 * unit.radius;
    if (has_lanes && is_leading_on) return;
    if (course.is_in_lane && sees(unit, route[next].point)) {
      start_on(unit, course, next, false);
    } else if (!try_waypoint(unit, course, next, false)) {
      return;
    }
  }
}

// To the furthest waypoint that is in sight, or else to where it last saw its aim.
void Navigator::find_way_back(const Unit& unit, Course& course) const {
  constexpr std::size_t kWindow = 12;
  const std::size_t first = course.waypoint - std::min(course.waypoint, kWindow);
  for (std::size_t i = std::min(course.waypoint + kWindow, course.route->last()) + 1; i-- > first;) {
    const GroupPath::Waypoint& at = (*course.route)[i];
    if ((at.left != at.right && try_waypoint(unit, course, i, true)) || try_waypoint(unit, course, i, false)) return;
  }
  if (course.in_sight_from != course.aim()) course.detour.push_back(course.in_sight_from);
}

// The lane into which it has been pushed, so that it does not cross the others to get back. It must see the way on, or
// no detour would lead there.
void Navigator::adopt_lane(const Unit& unit, Course& course) const {
  const GroupPath& route = *course.route;
  std::size_t beside = course.waypoint;
  while (beside > 0 && lead_of(route[beside], unit) > unit.radius) --beside;
  const GroupPath::Waypoint& at = route[beside];
  if (at.left - at.right < kApart * unit.radius) return;
  const double lane =
      std::clamp((dot(unit.position - at.point, at.across) - at.right) / (at.left - at.right), 0.0, 1.0);
  if (sees(unit, route[course.waypoint].in_lane(lane))) course.lane = lane;
}

void Navigator::guide(Unit& unit, Course& course, bool may_change_lane) const {
  constexpr double kBetweenLooks = 0.9;
  constexpr int kMaxStepsBetweenLooks = 8;
  constexpr double kNearAim = 4;
  const auto is_within = [&](Point point, double radii) {
    return dot(point - unit.position, point - unit.position) < radii * radii * unit.radius * unit.radius;
  };
  if (!is_within(course.in_sight_from, kBetweenLooks) || is_within(course.aim(), kNearAim) || !course.detour.empty() ||
      ++course.steps_since_look >= kMaxStepsBetweenLooks) {
    course.steps_since_look = 0;
    if (may_change_lane && course.is_in_lane && course.detour.empty()) adopt_lane(unit, course);
    advance(unit, course);
    if (!shorten_detour(unit, course)) find_way_back(unit, course);
    course.in_sight_from = unit.position;
  }
  unit.remaining = remaining_of(unit, course);
}

}  // namespace navbench
