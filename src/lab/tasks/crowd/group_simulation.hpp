#pragma once

#include "core/world/world.hpp"
#include "engine/map.hpp"
#include "lab/tasks/crowd/contacts.hpp"
#include "lab/tasks/crowd/crowd_costs.hpp"
#include "lab/tasks/crowd/scene.hpp"

namespace navbench {

// Lengths are the user's, places are in the user's plane, and times of the simulation are in its seconds.
struct GroupOutcome {
  std::vector<double> arrival_times;  // of the units that came to rest in the goal area
  double total_cost = 0;              // of the ways that all its units went
  double goal_area = 0;
  std::vector<Point> goal_places;          // the middles of squares that make up the goal area
  std::vector<std::vector<Point>> frames;  // of each unit's place, evenly spaced in time, and the last
};

// One run of a scene, timed and checked.
struct SceneOutcome {
  // A change that was made, and the share of the run after which that was.
  struct Change {
    Point least;
    Point most;
    bool blocks;
    double when;
  };

  std::vector<GroupOutcome> groups;
  std::vector<Change> changes;
  std::size_t steps = 0;
  bool is_cut_short = false;  // by the cap on steps, so units that have not arrived need not be stuck
  CrowdCosts costs;
  Contacts contacts;
};

// Is told, each simulated second, the share of their ways that the units have come.
using ShareDone = std::function<void(double)>;

// The map is not edited. Throws InputError where a group cannot set out, and Interrupted.
SceneOutcome simulate_scene(engine::Map& map, const Scene& scene, const Notify& notify = ignore_notice,
                            std::stop_token stop = {}, const ShareDone& share_done = {});

}  // namespace navbench
