#include "lab/tasks/crowd/crowd.hpp"

#include <fmt/format.h>

#include "core/base/error.hpp"

namespace navbench {
namespace {

void require_room(std::size_t room, const Crowd::Orders& orders, std::string_view place) {
  if (room < orders.count)
    throw InputError(
        fmt::format("{}only {} units fit round the {}; lower --agents or --radius", orders.origin, room, place));
}

void unsettle(Unit& unit) {
  unit.is_settled = false;
  unit.least_remaining = INFINITY;
  unit.stalled_for = 0;
}

void pay_for_step(const TerrainField& terrain, Unit& unit, double seconds) {
  // However dear the ground is, a simulation must end.
  constexpr double kLeastSpeedShare = 0.1;
  const double cost = terrain.cost_at(unit.position);
  unit.cost += cost * terrain.cheapest() * norm(unit.velocity) * seconds;
  unit.speed_share = std::max(1 / cost, kLeastSpeedShare);
}

}  // namespace

Crowd::Crowd(const WallField& walls, std::span<const Orders> orders, std::uint64_t seed, CrowdCosts& costs)
    : costs_(costs) {
  std::size_t count = 0;
  for (const Orders& each : orders) count += each.count;
  units_.reserve(count);  // Groups point into it.
  Occupancy at_starts;
  for (const Orders& each : orders) line_up(walls, each, seed + groups_.size(), at_starts);

  // Idle groups keep their places, so they choose first.
  Occupancy at_goals;
  for (const bool are_idle : {true, false}) {
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      Group& group = groups_[i];
      if (group.is_idle != are_idle) continue;
      make_goal_area(walls, group);
      if (!group.area || (may_keep_formation(walls, group) &&
                          group.area->keep_formation(walls, group.units, group.goal - group.start, at_goals)))
        continue;
      require_room(group.area->open_slots(at_goals), orders[i], "goal");
    }
  }
  for (std::size_t id = 0; id < units_.size(); ++id) note_arrival(id);
}

// The gaps that a disc only just fits are used only where the room on this side of them is too small.
void Crowd::line_up(const WallField& walls, const Orders& orders, std::uint64_t seed, Occupancy& taken) {
  constexpr double kJitter = 2;
  double area = 2 * GoalArea::area_for(orders.count, orders.radius);
  for (const Group& earlier : groups_) area += GoalArea::area_for(earlier.units.size(), earlier.radius());
  std::vector<Point> places;
  for (const double clearance : {kPreferredClearance, 1.0}) {
    Occupancy trial = taken;
    places = Surroundings(walls, orders.start, orders.radius, clearance * orders.radius, area)
                 .pick_apart(orders.count, kJitter, seed, trial);
    if (places.size() < orders.count) continue;
    taken = std::move(trial);
    break;
  }
  require_room(places.size(), orders, "start");
  for (const Point place : places)
    units_.push_back({.position = place,
                      .radius = orders.radius,
                      .speed = orders.speed,
                      .group = static_cast<std::uint32_t>(groups_.size())});
  groups_.push_back(
      {std::span(units_).last(orders.count), orders.start, orders.goal.value_or(orders.start), !orders.goal});
  slowest_pace_ = std::min(slowest_pace_, units_.back().pace());
}

void Crowd::make_goal_area(const WallField& walls, Group& group) {
  const auto own_area = [](const Group& of) { return GoalArea::area_for(of.units.size(), of.radius()); };
  double area = 0;
  for (const Group& other : groups_) {
    const bool shares_ground =
        distance(other.goal, group.goal) < 0.6 * (std::sqrt(own_area(other)) + std::sqrt(own_area(group)));
    area += shares_ground ? own_area(other) : 0;
  }
  // A few units do not pack as well as many.
  constexpr std::size_t kSpareUnits = 4;
  if (area > own_area(group)) area += GoalArea::area_for(kSpareUnits, 1);
  group.area.reset();
  if (group.has_free_goal) group.area.emplace(walls, group.goal, group.radius(), group.units.size(), area);
}

// On a short move, and on a straight one that no other group can disturb.
bool Crowd::may_keep_formation(const WallField& walls, const Group& group) const {
  const Point shift = group.goal - group.start;
  const auto has_clear_way = [&](const Unit& unit) {
    return walls.is_clear(unit.position, unit.position + shift, 0.995 * unit.radius);
  };
  if (std::ranges::all_of(group.units, has_clear_way) && std::ranges::count(groups_, false, &Group::is_idle) <= 1)
    return true;
  return group.area->contains(group.start) &&
         2 * std::ranges::count_if(group.units, has_clear_way) > std::ssize(group.units);
}

void Crowd::follow_change(const WallField& walls, Point centre, double reach) {
  const auto is_disturbed = [&](const Group& group) {
    return !group.area || std::ranges::any_of(group.area->places(), [&](const auto& place) {
      return distance(place.point, centre) < reach + 2;
    });
  };
  Occupancy at_goals;
  for (Group& group : groups_) {
    if (is_disturbed(group)) continue;
    for (const Point slot : group.area->slots()) at_goals.add(slot, group.radius());
  }
  for (Group& group : groups_) {
    const bool is_new = is_disturbed(group);
    if (is_new) make_goal_area(walls, group);
    if (is_new && group.area) group.area->open_slots(at_goals);
    for (Unit& unit : group.units) {
      unit.is_making_for_slot = false;
      unit.least_remaining = INFINITY;
      if (!is_new) continue;
      unit.slot.reset();
      unsettle(unit);
    }
  }
  arriving_.clear();
  for (std::size_t id = 0; id < units_.size(); ++id) note_arrival(id);
  last_progress_ = time_;
}

void Crowd::redirect(const WallField& walls, Group& group, Point goal) {
  Occupancy at_goals;
  for (const Group& other : groups_) {
    if (&other == &group || !other.area) continue;
    for (const Point slot : other.area->slots()) at_goals.add(slot, other.radius());
  }
  group.goal = goal;
  group.has_free_goal = walls.fits(goal, group.radius() * (1 - 1e-9));
  make_goal_area(walls, group);
  if (group.area) group.area->open_slots(at_goals);
  for (Unit& unit : group.units) {
    unsettle(unit);
    unit.slot.reset();
    unit.is_making_for_slot = unit.is_displaced = false;
  }
  last_progress_ = time_;
}

bool Crowd::is_inside(const Unit& unit) const {
  const std::optional<GoalArea>& area = groups_[unit.group].area;
  return area && area->contains(unit.position);
}

void Crowd::step(const WallField& walls, const TerrainField& terrain, Driver& driver, double seconds) {
  constexpr std::uint64_t kStepsBetweenSwaps = 4;
  constexpr std::uint64_t kStepsBetweenLooks = 16;  // at a unit that stands still
  constexpr double kStill = 0.02;
  add_time(costs_.slot_assignment_ns, [&] {
    send_to_slots(walls, driver);
    if (++steps_ % kStepsBetweenSwaps == 0) swap_slots(walls, driver);
  });
  driver.step(seconds);
  time_ += seconds;
  for (std::size_t id = 0; id < units_.size(); ++id) {
    Unit& unit = units_[id];
    const bool has_moved = unit.velocity != Point{};
    if (has_moved) pay_for_step(terrain, unit, seconds);
    note_progress(unit, seconds);
    if (has_moved || steps_ % kStepsBetweenLooks == 0) note_arrival(id);
  }
  const bool is_still = std::ranges::all_of(
      units_, [](const Unit& unit) { return unit.is_settled && norm(unit.velocity) < kStill * unit.speed; });
  // Under DetourCrowd, units that have arrived may jostle for ever.
  const bool have_all_settled = std::ranges::all_of(units_, &Unit::is_settled);
  still_for_ = is_still ? still_for_ + seconds : have_all_settled ? still_for_ + seconds / 10 : 0;
}

void Crowd::note_arrival(std::size_t id) {
  const Unit& unit = units_[id];
  if (!unit.is_making_for_slot && groups_[unit.group].admits(unit)) arriving_.push_back(id);
}

void Crowd::send_to_slots(const WallField& walls, Driver& driver) {
  for (const std::size_t id : std::exchange(arriving_, {})) {
    Unit& unit = units_[id];
    GoalArea& area = *groups_[unit.group].area;
    const std::size_t floods = area.floods();
    if (!unit.slot) unit.least_remaining = INFINITY;
    driver.send_to_slot(id, area.way_to_slot(walls, unit));
    unit.is_making_for_slot = true;
    costs_.floods += area.floods() - floods;
  }
}

// Two neighbours swap where that shortens their ways, by the sum of squares. So nobody has to pass anybody.
void Crowd::swap_slots(const WallField& walls, Driver& driver) {
  constexpr double kReach = 3;
  // From further off, straight ways would all graze the same corners.
  constexpr double kFarthest = 60;
  const auto is_near_slot = [](const Unit& unit) {
    return unit.is_making_for_slot && unit.remaining < kFarthest * unit.radius;
  };
  const auto is_busy = [&](const Unit& unit) { return !unit.is_settled && is_near_slot(unit); };
  if (std::ranges::none_of(units_, is_busy)) return;
  neighbours_.file(units_, kReach);
  for (std::size_t id = 0; id < units_.size(); ++id) {
    Unit& unit = units_[id];
    if (!is_busy(unit)) continue;
    neighbours_.for_each_near(unit.position, [&](std::uint32_t other_id) {
      Unit& other = units_[other_id];
      if (other.group != unit.group || !is_near_slot(other) ||
          dot(unit.position - other.position, *unit.slot - *other.slot) > -unit.radius * unit.radius)
        return;
      if (!walls.is_clear(unit.position, *other.slot, 0.995 * unit.radius) ||
          !walls.is_clear(other.position, *unit.slot, 0.995 * unit.radius))
        return;
      std::swap(unit.slot, other.slot);
      std::swap(unit.slot_depth, other.slot_depth);
      for (const std::size_t each : {id, std::size_t{other_id}}) {
        unsettle(units_[each]);
        driver.send_to_slot(each, {*units_[each].slot});
      }
    });
  }
}

void Crowd::note_progress(Unit& unit, double seconds) {
  constexpr double kAtSlot = 0.3;
  constexpr double kNearSlot = 4;
  constexpr double kPatienceNearSlot = 2;
  constexpr double kPatience = 20;
  if (unit.is_settled && unit.velocity == Point{}) return;
  unit.stalled_for += seconds * unit.pace() * unit.speed_share;
  if (unit.remaining < unit.least_remaining - unit.radius / 2) {
    // A unit that is only told a new way has made no progress.
    if (unit.least_remaining != INFINITY) last_progress_ = time_;
    unit.least_remaining = unit.remaining;
    unit.stalled_for = 0;
  }
  const double radii_left = unit.remaining / unit.radius;
  const bool is_done =
      radii_left < kAtSlot || unit.stalled_for >= (radii_left < kNearSlot ? kPatienceNearSlot : kPatience);
  const bool is_settled = unit.is_making_for_slot && (unit.is_settled || is_done) && is_inside(unit);
  if (is_settled == unit.is_settled) return;
  unsettle(unit);
  unit.is_settled = is_settled;
  unit.is_displaced = !is_settled;
  unit.settled_at = time_;
}

}  // namespace navbench
