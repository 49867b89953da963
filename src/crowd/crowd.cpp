#include "crowd/crowd.hpp"

#include <limits>
#include <numbers>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/random.hpp"

namespace navbench {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

double area_for(std::size_t count) { return 4 * std::numbers::pi * static_cast<double>(count); }

void require_room(std::size_t room, std::size_t count, std::string_view place) {
  if (room < count)
    throw InputError(fmt::format("only {} units fit round the {}; lower --agents or --radius", room, place));
}

}  // namespace

// At either end, the gaps that a disc only just fits are used only where the room on this side is too small.
Crowd::Crowd(const WallField& walls, Point start, Point goal, std::size_t count, std::uint64_t seed,
             Navigator::Search search)
    : walls_(walls),
      start_(start),
      goal_area_(walls, goal, clearance_, area_for(count)),
      goal_slots_(goal_area_.pick_apart(count, 0, seed)),
      is_taken_(count),
      navigator_(walls, goal, std::move(search)),
      steering_(walls) {
  if (goal_slots_.size() < count) {
    clearance_ = 1;
    goal_area_ = Surroundings(walls, goal, clearance_, area_for(count));
    goal_slots_ = goal_area_.pick_apart(count, 0, seed);
  }
  require_room(goal_slots_.size(), count, "goal");

  constexpr double kJitter = 2;
  std::vector<Point> places;
  for (const double clearance : {kPreferredClearance, 1.0}) {
    if (places.size() < count)
      places = Surroundings(walls, start, clearance, 2 * area_for(count)).pick_apart(count, kJitter, seed);
  }
  require_room(places.size(), count, "start");
  for (const Point place : places) units_.push_back({.position = place, .least_remaining = kEndless});
}

bool Crowd::plan(GroupPlan plan) {
  if (plan == GroupPlan::shared) {
    const auto first = navigator_.plan_from(start_);
    if (!first) return false;
    navigator_.share(*first, units_);
  }
  for (Unit& unit : units_) {
    if (!unit.has_path) navigator_.plan_for(unit);
    if (!unit.has_path) return false;
  }
  return true;
}

void Crowd::find_headings() {
  lost_.clear();
  entering_.clear();
  for (Unit& unit : units_) {
    if (unit.is_settled && unit.velocity == Point{}) continue;
    navigator_.guide(unit);
    const bool is_inside = goal_area_.find(unit.position) != nullptr;
    if (has_lost_its_path(unit) || (is_inside && !unit.way_to_slot)) (is_inside ? entering_ : lost_).push_back(&unit);
    note_progress(unit, is_inside);
  }
}

bool Crowd::has_lost_its_path(Unit& unit) const {
  constexpr std::size_t kMaxDetourPoints = 200;
  constexpr double kLongestLingering = 10;
  const bool has_lingered = time_ - unit.lingers_since > kLongestLingering && !unit.is_held_up && !unit.is_settled;
  if (has_lingered || unit.is_held_up || unit.is_settled || distance(unit.position, unit.lingers_at) > 2) {
    unit.lingers_at = unit.position;
    unit.lingers_since = time_;
  }
  return has_lingered || unit.detour.size() > kMaxDetourPoints;
}

void Crowd::note_progress(Unit& unit, bool is_inside) {
  constexpr double kAtSlot = 0.3;
  constexpr double kNearSlot = 4;
  constexpr double kPatienceNearSlot = 2;
  constexpr double kPatience = 20;
  constexpr double kRankAtRest = 1e12;
  unit.stalled_for += kTimeStep;
  if (unit.remaining < unit.least_remaining - 0.5) {
    unit.least_remaining = unit.remaining;
    unit.stalled_for = 0;
    last_progress_ = time_;
  }
  const bool is_done =
      unit.remaining < kAtSlot || unit.stalled_for >= (unit.remaining < kNearSlot ? kPatienceNearSlot : kPatience);
  const bool is_settled = is_inside && unit.way_to_slot && (unit.is_settled || is_done);
  if (is_settled != std::exchange(unit.is_settled, is_settled)) {
    unit.settled_at = time_;
    unit.least_remaining = kEndless;
  }

  // Whoever has come further goes first.
  unit.own_rank = is_settled ? kRankAtRest : unit.remaining - unit.way_to_slot.value_or(0);
}

void Crowd::plan_for_the_lost() {
  for (Unit* const unit : lost_) {
    unit->way_to_slot.reset();
    navigator_.plan_for(*unit);
  }
}

void Crowd::assign_goal_slots() {
  for (Unit* const unit : entering_) send_to_slot(*unit, *goal_area_.find(unit->position));
}

Crowd::Entrance& Crowd::entrance_for(const Unit& unit, const Surroundings::Place& place) {
  // Units that come in side by side share an entrance.
  constexpr double kWidestEntrance = 3 * kSight;
  for (Entrance& entrance : entrances_) {
    const Surroundings::Place* const here = entrance.ways.find(unit.position);
    if (here != nullptr && here->distance < kWidestEntrance) return entrance;
  }
  Entrance& entrance = entrances_.emplace_back(
      Entrance{{walls_, place.point, clearance_, kEndless, &goal_area_}, counting(goal_slots_.size())});
  std::vector<double> distances;
  for (const Point goal_slot : goal_slots_) {
    const Surroundings::Place* const there = entrance.ways.find(goal_slot);
    distances.push_back(there == nullptr ? -1 : there->distance);
  }
  std::ranges::stable_sort(entrance.goal_slots, {}, [&](std::size_t goal_slot) { return distances[goal_slot]; });
  return entrance;
}

void Crowd::send_to_slot(Unit& unit, const Surroundings::Place& place) {
  auto& [ways, goal_slots] = entrance_for(unit, place);
  if (!unit.goal_slot) {
    while (is_taken_[goal_slots.back()]) goal_slots.pop_back();
    is_taken_[goal_slots.back()] = true;
    unit.goal_slot = goal_slots_[goal_slots.back()];
    unit.least_remaining = kEndless;
  }

  // Back towards the entrance, and then out to the goal slot. The unit cuts that short wherever it can see further.
  const Surroundings::Place& here = *ways.find(unit.position);
  const Surroundings::Place* const there = ways.find(*unit.goal_slot);
  std::vector<Point> line = ways.way_to(here);
  const std::vector<Point> onward = ways.way_to(there == nullptr ? here : *there);
  const auto parting = std::ranges::mismatch(line, onward);
  line.erase(line.begin(), parting.in1 - 1);
  std::ranges::reverse(line);
  line.insert(line.end(), parting.in2, onward.end());
  if (there != nullptr) line.push_back(*unit.goal_slot);
  navigator_.send_along(unit, line);
  unit.way_to_slot = there == nullptr ? 0 : there->distance;
}

void Crowd::move() {
  constexpr double kStill = 0.02 * kTopSpeed;
  steering_.step(units_);
  time_ += kTimeStep;
  const bool is_still =
      std::ranges::all_of(units_, [](const Unit& unit) { return unit.is_settled && norm(unit.velocity) < kStill; });
  still_for_ = is_still ? still_for_ + kTimeStep : 0;
}

}  // namespace navbench
