#pragma once

#include "algorithms/registry.hpp"
#include "crowd/crowd.hpp"
#include "results/table.hpp"

namespace navbench {

struct GroupOrders {
  Point start;  // as a query gives them
  Point goal;
  std::size_t agents = 100;
  double radius = 0.4;
  GroupPlan plan = GroupPlan::shared;
  std::uint64_t seed = 1;
  std::string spec = "tra";
  std::size_t max_steps = 1'000'000;
};

// One run of a group, timed and checked. Lengths are the user's, and times of the simulation are in its seconds.
struct GroupOutcome {
  std::size_t searches = 0;
  Nanoseconds planning_ns = 0;
  std::size_t floods = 0;  // of the goal area, for the ways to the goal slots
  Nanoseconds slot_assignment_ns = 0;
  Nanoseconds steering_ns = 0;
  std::size_t steps = 0;
  std::vector<double> arrival_times;  // of the units that came to rest in the goal area
  double goal_area = 0;

  // Counted once for each step. Between units, only those of more than a fifth of the radius.
  std::size_t wall_overlaps = 0;
  std::size_t overlaps = 0;
  double deepest_overlap = 0;  // in radii

  std::vector<Point> goal_places;          // the middles of squares that make up the goal area
  std::vector<std::vector<Point>> frames;  // of each unit's place, evenly spaced in time, and the last
};

// Throws InputError where the group cannot set out.
GroupOutcome simulate_group(World& world, const GroupOrders& orders);

Table describe_group(const GroupOrders& orders, const GroupOutcome& outcome);

}  // namespace navbench
