#pragma once

#include <array>
#include <deque>
#include <string_view>

#include "crowd/navigator.hpp"
#include "crowd/steering.hpp"
#include "crowd/surroundings.hpp"

namespace navbench {

enum class GroupPlan : std::uint8_t { shared, each };
constexpr std::array<std::string_view, 2> names_of(GroupPlan) { return {"shared", "each"}; }

// A group on its way. It starts round one point, and comes to rest in the goal area: the ground that is nearest to the
// other by the way there, up to four times the area of all the units.
//
// A unit that enters the goal area takes the free goal slot that is farthest from where it entered, so that those at
// rest never shut the others out. One flood from each entrance gives the ways to all goal slots.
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
  void assign_goal_slots();
  void move();

  bool is_at_rest() const { return still_for_ >= 1; }
  bool has_arrived(const Unit& unit) const { return unit.is_settled && goal_area_.find(unit.position) != nullptr; }

  // For how long no unit has come nearer.
  double stalled_for() const { return time_ - last_progress_; }

  std::span<const Unit> units() const { return units_; }
  std::span<const Surroundings::Place> goal_area() const { return goal_area_.places(); }
  std::size_t floods() const { return entrances_.size(); }

 private:
  struct Entrance {
    Surroundings ways;
    std::vector<std::size_t> goal_slots;  // nearest first
  };

  bool has_lost_its_path(Unit& unit) const;
  void note_progress(Unit& unit, bool is_inside);
  Entrance& entrance_for(const Unit& unit, const Surroundings::Place& place);
  void send_to_slot(Unit& unit, const Surroundings::Place& place);

  const WallField& walls_;
  Point start_;
  double clearance_ = kPreferredClearance;  // that the goal area keeps
  Surroundings goal_area_;
  std::vector<Point> goal_slots_;
  std::vector<bool> is_taken_;
  std::deque<Entrance> entrances_;
  Navigator navigator_;
  Steering steering_;
  std::vector<Unit> units_;
  std::vector<Unit*> lost_;
  std::vector<Unit*> entering_;  // or lost within the goal area
  double time_ = 0;
  double last_progress_ = 0;
  double still_for_ = 0;
};

}  // namespace navbench
