#pragma once

#include <array>
#include <string_view>

#include "group/navigator.hpp"
#include "group/steering.hpp"
#include "group/surroundings.hpp"

namespace navbench {

enum class GroupPlan : std::uint8_t { shared, each };
constexpr std::array<std::string_view, 2> names_of(GroupPlan) { return {"shared", "each"}; }

// A group on its way. It starts round one point, and comes to rest in the goal area: the ground that is nearest to the
// other by the way there, up to four times the area of all the units.
class Crowd {
 public:
  // The reach that the walls need.
  static constexpr double kReach = kSight + 1;

  // Throws InputError where there is no room for the units.
  Crowd(const WallField& walls, Point start, Point goal, std::size_t count, std::uint64_t seed,
        Navigator::Search search);

  // False where there is no path.
  bool plan(GroupPlan plan);

  // The parts of a time step, in order.
  void find_headings();
  bool has_lost_units() const { return !lost_.empty(); }
  void plan_for_the_lost();
  void move();

  bool is_at_rest() const { return still_for_ >= 1; }
  bool has_arrived(const Unit& unit) const { return unit.is_settled && depth_of(unit) <= 1; }

  // For how long no unit has come nearer.
  double stalled_for() const { return std::ranges::min_element(units_, {}, &Unit::stalled_for)->stalled_for; }

  double time() const { return time_; }
  std::span<const Unit> units() const { return units_; }
  std::span<const Surroundings::Place> goal_area() const { return goal_area_; }

 private:
  void place_units(Point start, std::size_t count, std::uint64_t seed);

  // The share of the goal area that is nearer to the goal than the unit is.
  double depth_of(const Unit& unit) const;
  void approach(Unit& unit, const Surroundings::Place& place) const;

  const WallField& walls_;
  Point start_;
  Surroundings round_goal_;
  std::span<const Surroundings::Place> goal_area_;
  Navigator navigator_;
  Steering steering_;
  std::vector<Unit> units_;
  std::vector<std::size_t> lost_;
  double time_ = 0;
  double still_for_ = 0;
};

}  // namespace navbench
