#pragma once

#include "lab/tasks/crowd/crowd.hpp"
#include "lab/tasks/crowd/group_path.hpp"

namespace navbench {

// Two columns that run into each other's sides carry each other off. So where the routes of large groups cross, the one
// that comes later waits until the other has passed.
class Crossings {
 public:
  struct Journey {
    const Group* group;
    std::shared_ptr<const GroupPath> route;
  };

  Crossings() = default;
  Crossings(std::span<const Journey> journeys, std::size_t group_count);

  void step(double seconds);
  bool must_wait(const Unit& unit) const {
    return unit.remaining < stop_lines_[unit.group] && !unit.is_making_for_slot;
  }

 private:
  enum class State : std::uint8_t { ahead, entered, passed };

  // A stretch of one group's route, by what remains of the route at its two ends.
  struct Crossing {
    const Group* group;
    double entry;
    double exit;
    double patience;  // in seconds; nothing else ends a wait of several groups for each other
    std::vector<std::size_t> rivals = {};
    State state = State::ahead;
  };

  std::size_t add_stretch(const Group& group, GroupPath::Stretch stretch);

  std::vector<Crossing> crossings_;
  std::vector<double> stop_lines_;  // by group
};

}  // namespace navbench
