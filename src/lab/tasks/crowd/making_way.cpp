#include "lab/tasks/crowd/making_way.hpp"

#include <numbers>

#include "lab/tasks/crowd/group_path.hpp"

namespace navbench {
namespace {

constexpr double kWidthToPass = 10;

bool is_in_narrow_passage(const WallField& walls, const Unit& unit) {
  const double wide = kWidthToPass * unit.radius;
  return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int eighths) {
    const Point across = rotated({1, 0}, eighths * std::numbers::pi / 4);
    const auto room = [&](double side) {
      return walls.free_distance(unit.position, across * side, wide, 0.9 * unit.radius);
    };
    return room(1) + room(-1) < wide / 2;
  });
}

bool has_passed(const Group::Passer& passer) {
  return std::ranges::all_of(passer.group->units, [&](const Unit& unit) {
    return unit.is_making_for_slot || unit.remaining < passer.remaining_when_past;
  });
}

}  // namespace

const Group* MakingWay::redirect_one() {
  for (Group& group : crowd_.groups()) {
    if (group.own_goal && std::ranges::all_of(group.made_way_for, has_passed)) {
      crowd_.redirect(walls_, group, *std::exchange(group.own_goal, std::nullopt));
      return &group;
    }
    const Unit* const front = held_up_front_of(group);
    Group* const resting = front == nullptr ? nullptr : resting_beside(*front);
    if (resting != nullptr && send_ahead(*resting, *front)) return resting;
  }
  return nullptr;
}

const Unit* MakingWay::held_up_front_of(const Group& group) const {
  constexpr double kPatience = 4;
  constexpr double kPatienceWithRoom = 30;
  const Unit* front = nullptr;
  for (const Unit& unit : group.units) {
    if (unit.is_making_for_slot || unit.is_displaced) continue;
    if (front == nullptr || unit.remaining < front->remaining) front = &unit;
  }
  if (front == nullptr || front->stalled_for < kPatience) return nullptr;
  return front->stalled_for > kPatienceWithRoom || is_in_narrow_passage(walls_, *front) ? front : nullptr;
}

// The two limits keep groups that have no room to pass from sending each other to and fro for ever.
Group* MakingWay::resting_beside(const Unit& unit) const {
  constexpr std::size_t kMaxTimes = 16;
  const auto is_beside = [&](const Unit& other) {
    return distance(unit.position, other.position) < unit.radius + other.radius + unit.radius;
  };
  const auto has_arrived = [](const Unit& other) { return other.is_making_for_slot || other.is_displaced; };
  const Group& own = crowd_.groups()[unit.group];
  for (Group& group : crowd_.groups()) {
    if (&group != &own && group.area && group.made_way_for.size() < kMaxTimes &&
        std::ranges::count(own.made_way_for, &group, &Group::Passer::group) == 0 &&
        std::ranges::all_of(group.units, has_arrived) && std::ranges::any_of(group.units, is_beside))
      return &group;
  }
  return nullptr;
}

bool MakingWay::send_ahead(Group& resting, const Unit& front) {
  const Group& passer = crowd_.groups()[front.group];
  const double radius = std::max(resting.radius(), front.radius);
  const std::vector<Point> line = find_line_(walls_.pushed_clear(front.position, 1.001 * radius), passer.goal, radius);
  if (line.empty()) return false;

  // The waiting group needs about this far in every direction.
  const double reach = std::sqrt(GoalArea::area_for(resting.units.size(), resting.radius()) / std::numbers::pi);
  GroupPath route(line, radius);
  route.measure_room(walls_, std::max(reach, kWidthToPass * radius));
  std::size_t place = 0;
  for (double narrow_at = route[0].remaining; place < route.last() && route[place].remaining > narrow_at - reach;
       ++place) {
    const GroupPath::Waypoint& at = route[place];
    if (at.left - at.right < kWidthToPass * radius || resting.area->contains(at.point)) narrow_at = at.remaining;
  }
  const Point middle = route[place].in_lane(0.5);
  const Point goal = walls_.fits(middle, radius) ? middle : walls_.pushed_clear(route[place].point, radius);
  if (goal == resting.goal) return false;
  resting.own_goal = resting.own_goal.value_or(resting.goal);
  resting.made_way_for.push_back({&passer, route[place].remaining - reach});
  crowd_.redirect(walls_, resting, goal);
  for (Unit& unit : passer.units) unit.stalled_for = 0;
  return true;
}

}  // namespace navbench
