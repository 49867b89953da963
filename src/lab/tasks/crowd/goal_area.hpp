#pragma once

#include <deque>
#include <span>

#include "lab/tasks/crowd/surroundings.hpp"
#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// Where a group comes to rest: the ground that is nearest to its goal by the way there, up to four times the area of
// its units. It has a slot for each of them.
//
// A group that keeps its formation has its slots from the outset. Otherwise a unit that comes near takes one of the
// free slots that are farthest in, so that those at rest never shut the others out. One flood from each entrance gives
// the ways to all slots.
class GoalArea {
 public:
  static double area_for(std::size_t count, double radius);

  // `area` may be more than the group needs, where it shares the ground.
  GoalArea(const WallField& walls, Point goal, double radius, std::size_t count, double area);

  // Gives each unit its own place, moved by `shift`, or else a free place near the goal. False where that would leave
  // some without one.
  bool keep_formation(const WallField& walls, std::span<Unit> units, Point shift, Occupancy& taken);
  // Makes slots to be taken on arrival, and returns how many fit, up to the count.
  std::size_t open_slots(Occupancy& taken);

  bool contains(Point point) const { return ground_.find(point) != nullptr; }
  // Whether the unit is to make for a slot now. A large area reaches far beyond its slots, and up to there the group's
  // own route serves better.
  bool admits(const Unit& unit) const;
  // For a unit in the area. Gives it a slot, if it has none, and returns the way there; it sees the first point.
  std::vector<Point> way_to_slot(const WallField& walls, Unit& unit);

  std::span<const Surroundings::Place> places() const { return ground_.places(); }
  std::span<const Point> slots() const { return slots_; }
  std::size_t floods() const { return entrances_.size(); }

 private:
  struct Entrance {
    Surroundings ways;
    std::vector<std::pair<double, std::size_t>> slots;  // with their depths, nearest first
  };

  Entrance& entrance_for(const WallField& walls, Point position);
  void take_slot(Entrance& entrance, Unit& unit);
  std::vector<Point> find_way(const WallField& walls, const Unit& unit);

  double radius_;
  std::size_t count_;
  double clearance_;  // that it keeps from the walls
  Surroundings ground_;
  std::vector<Point> slots_;
  double farthest_slot_ = INFINITY;  // by the way from the goal
  std::vector<bool> is_taken_;
  std::deque<Entrance> entrances_;
};

}  // namespace navbench
