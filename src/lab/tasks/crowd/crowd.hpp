#pragma once

#include <string>

#include "lab/tasks/crowd/crowd_costs.hpp"
#include "lab/tasks/crowd/goal_area.hpp"
#include "lab/tasks/crowd/neighbours.hpp"
#include "lab/tasks/crowd/terrain_field.hpp"

namespace navbench {

struct Group {
  struct Passer {
    const Group* group;
    double remaining_when_past;  // of its way
  };

  std::span<Unit> units;
  Point start;
  Point goal;
  bool is_idle = false;
  bool has_free_goal = true;
  std::optional<GoalArea> area = {};  // none while its goal is blocked

  // While it makes way for others, `goal` is where it waits for them.
  std::optional<Point> own_goal = {};
  std::vector<Passer> made_way_for = {};

  bool admits(const Unit& unit) const { return area && area->admits(unit); }
  double radius() const { return units.front().radius; }
  double speed() const { return units.front().speed; }
};

// Takes units to their goals on one map: navbench's own way, or DetourCrowd. It times its own work.
class Driver {
 public:
  virtual ~Driver() = default;

  // From now on the unit goes to its slot. The line is a way there, whose first point it sees.
  virtual void send_to_slot(std::size_t unit, const std::vector<Point>& line) = 0;
  // Moves the units, and sets what remains of their ways.
  virtual void step(double seconds) = 0;
};

// Groups, and what is the same whoever drives them: where units start, which slots they take, and when they have
// arrived.
class Crowd {
 public:
  struct Orders {
    Point start;
    std::optional<Point> goal;
    std::size_t count;
    double radius;
    double speed;
    std::string origin;  // goes before an error
  };

  // Throws InputError where there is no room for the units.
  Crowd(const WallField& walls, std::span<const Orders> orders, std::uint64_t seed, CrowdCosts& costs);

  // The walls have changed. Groups that were at rest stay as they are, unless that was near this place.
  void follow_change(const WallField& walls, Point centre, double reach);
  // Gives the group another goal, with slots that no other has. Its driver must send it there.
  void redirect(const WallField& walls, Group& group, Point goal);
  void step(const WallField& walls, const TerrainField& terrain, Driver& driver, double seconds);

  double time() const { return time_; }
  bool is_at_rest() const { return still_for_ >= 1; }
  // For how long no unit has come nearer, at the pace of the slowest.
  double stalled_for() const { return (time_ - last_progress_) * slowest_pace_; }

  std::span<Unit> units() { return units_; }
  std::span<const Unit> units() const { return units_; }
  std::span<Group> groups() { return groups_; }
  std::span<const Group> groups() const { return groups_; }

 private:
  void line_up(const WallField& walls, const Orders& orders, std::uint64_t seed, Occupancy& taken);
  void make_goal_area(const WallField& walls, Group& group);
  bool may_keep_formation(const WallField& walls, const Group& group) const;
  void note_arrival(std::size_t id);
  void send_to_slots(const WallField& walls, Driver& driver);
  void swap_slots(const WallField& walls, Driver& driver);
  void note_progress(Unit& unit, double seconds);
  bool is_inside(const Unit& unit) const;

  CrowdCosts& costs_;
  std::vector<Unit> units_;
  std::vector<Group> groups_;
  std::vector<std::size_t> arriving_;  // the units that are to make for their slots at the next step
  Neighbours neighbours_;
  double slowest_pace_ = INFINITY;
  std::uint64_t steps_ = 0;
  double time_ = 0;
  double last_progress_ = 0;
  double still_for_ = 0;
};

}  // namespace navbench
