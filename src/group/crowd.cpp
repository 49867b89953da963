#include "group/crowd.hpp"

#include <map>
#include <numbers>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/random.hpp"

namespace navbench {
namespace {

// Units stop only this deep in the goal area, and start again when they are pushed out to the second depth.
constexpr double kCore = 0.75;
constexpr double kRim = 0.95;

// Behind all who are still on their way.
constexpr double kRankInCore = 1e12;

double area_for(std::size_t count) { return 4 * std::numbers::pi * static_cast<double>(count); }

// With room to spare between the walls, where that leaves enough.
Surroundings surroundings_of(const WallField& walls, Point centre, double needed, double wanted) {
  Surroundings roomy(walls, centre, kComfort, wanted);
  return roomy.places().back().area >= needed ? roomy : Surroundings(walls, centre, 1, wanted);
}

}  // namespace

Crowd::Crowd(const WallField& walls, Point start, Point goal, std::size_t count, std::uint64_t seed,
             Navigator::Search search)
    : walls_(walls),
      start_(start),
      round_goal_(surroundings_of(walls, goal, area_for(count), 1.5 * area_for(count) + 20)),
      navigator_(walls, goal, std::move(search)),
      steering_(walls) {
  const auto& places = round_goal_.places();
  goal_area_ = {places.begin(), std::ranges::upper_bound(places, area_for(count), {}, &Surroundings::Place::area)};
  place_units(start, count, seed);
}

void Crowd::place_units(Point start, std::size_t count, std::uint64_t seed) {
  constexpr double kApart = 2.1;
  const Surroundings round_start = surroundings_of(walls_, start, area_for(count), 2 * area_for(count));
  Random random(seed);
  std::vector<std::pair<double, Point>> places;
  for (const auto& place : round_start.places())
    places.emplace_back(place.distance + 2 * random.fraction(), place.point);
  std::ranges::stable_sort(places, {}, &std::pair<double, Point>::first);

  // A square of this size holds one unit at most.
  std::map<LatticePoint, Point> taken;
  const auto square_of = [](Point point) { return rounded(point * (1 / (kApart * 0.7))); };
  for (const auto& [order, point] : places) {
    bool is_free = units_.size() < count;
    for (int i = 0; is_free && i < 25; ++i) {
      const auto other = taken.find(square_of(point) - LatticePoint{i % 5 - 2, i / 5 - 2});
      is_free = other == taken.end() || distance(other->second, point) >= kApart;
    }
    if (!is_free) continue;
    taken.emplace(square_of(point), point);
    units_.push_back({.position = point, .least_remaining = kRankInCore});
  }
  if (units_.size() < count)
    throw InputError(fmt::format("only {} units fit round the start; lower --agents or --radius", units_.size()));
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

double Crowd::depth_of(const Unit& unit) const {
  const Surroundings::Place* const place = round_goal_.find(unit.position);
  return place == nullptr ? 2 : place->area / goal_area_.back().area;
}

// Near the goal, the way is known from every place.
void Crowd::approach(Unit& unit, const Surroundings::Place& place) const {
  const Surroundings::Place* aim = &place;
  for (int step = 0; step < 4; ++step) aim = &round_goal_.places()[aim->towards_centre];
  const Point ahead = aim->point - unit.position;
  unit.heading = ahead * (1 / std::max(norm(ahead), 0.1));
  unit.remaining = aim->distance + norm(ahead);
  unit.has_path = false;
}

void Crowd::find_headings() {
  constexpr double kPatienceInCore = 1;
  constexpr std::size_t kMostCrumbs = 64;
  lost_.clear();
  for (Unit& unit : units_) {
    const Surroundings::Place* const place = round_goal_.find(unit.position);
    const double depth = place == nullptr ? 2 : place->area / goal_area_.back().area;
    if (place != nullptr && (depth <= 1 || !unit.has_path)) {
      approach(unit, *place);
    } else if (unit.has_path && unit.crumbs.size() <= kMostCrumbs) {
      navigator_.guide(unit);
    } else {
      lost_.push_back(&unit - units_.data());
    }

    unit.stalled_for += kTimeStep;
    if (unit.remaining < unit.least_remaining - 0.5) {
      unit.least_remaining = unit.remaining;
      unit.stalled_for = 0;
    }
    const bool was_settled = unit.is_settled;
    unit.is_settled = was_settled ? depth <= kRim : depth <= kCore && unit.stalled_for >= kPatienceInCore;
    if (unit.is_settled && !was_settled) unit.settled_at = time_;
    unit.own_rank = unit.is_settled ? kRankInCore : depth <= kCore ? kRankInCore + 1 + unit.remaining : unit.remaining;
  }
}

void Crowd::plan_for_the_lost() {
  for (const std::size_t unit : lost_) navigator_.plan_for(units_[unit]);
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
