#pragma once

#include "lab/tasks/crowd/neighbours.hpp"
#include "lab/tasks/crowd/wall_field.hpp"

namespace navbench {

// Moves units towards their aims. A unit's step has three stages:
//
//   1. Its preferred velocity is the sum of Reynolds' behaviours (1999): seek with arrival, separation and wall
//      avoidance. Units of different groups add a sidestep, by which they share the work of avoiding a collision that
//      they foresee (van den Berg and others, 2008).
//   2. Its velocity turns towards that, within its maximum acceleration.
//   3. That alone lets discs overlap and jam in doors. So it slides round whoever has right of way, and shortens a step
//      that still ends too near a wall or another unit.
//
// A unit that is at rest or waits takes no step until it is touched.
class Steering {
 public:
  Steering(const WallField& walls, std::span<Unit> units);

  void set_aim(std::size_t unit, Point aim);
  // Until it is given an aim.
  void hold(std::size_t unit) { motions_[motion_of_[unit]].is_waiting = true; }
  bool is_held_up(std::size_t unit) const { return motions_[motion_of_[unit]].is_held_up; }
  bool is_queueing(std::size_t unit) const { return motions_[motion_of_[unit]].is_queueing; }

  void step(double seconds);

 private:
  // These lie in the order of rank, and hold all that a unit needs to know of its neighbours, who are then close by in
  // memory too.
  struct Motion {
    Point position;
    double radius;
    std::uint32_t unit;
    bool is_held_up = false;
    bool is_queueing = false;
    bool is_waiting = false;
    bool is_asleep = false;
    // Of two units, the one with the lower rank has right of way. One that is pushed borrows its pusher's.
    double own_rank = 0;
    double rank = 0;
    std::int64_t pushed_at = 0;  // the step at which that rank left its owner, so that no push goes round for ever
    Point aim = {};
    Point sidestep = {};  // a velocity that avoids the next collision with another group

    bool is_pushed() const { return rank < own_rank; }
  };

  struct Neighbour {
    Point position;
    double touching;  // the distance between the centres
    double smaller_radius;
    Motion* motion;
    bool has_right_of_way = false;

    // Between the centres, where the discs overlap by this share of the smaller radius.
    double distance_at(double allowed_overlap) const { return touching - allowed_overlap * smaller_radius; }
  };

  void rank_units();
  void sort_by_rank();
  void foresee_collisions();
  Point sidestep_for(std::uint32_t id) const;

  void move(Motion& motion, double seconds);
  void note_move(Motion& motion);
  void find_neighbours(const Motion& motion);
  void settle_right_of_way(Motion& motion);
  Point preferred_velocity(const Unit& unit, const Motion& motion, double seconds) const;
  static Point separation_from(const Neighbour& other, const Unit& unit);
  Point wall_avoidance(const Unit& unit, Point heading) const;
  Point slide(const Unit& unit, Point target, double max_step) const;
  bool may_move(const Unit& unit, Point target, double max_step) const;

  const WallField& walls_;
  std::span<Unit> units_;
  std::vector<Motion> motions_;
  std::vector<std::uint32_t> motion_of_;  // by unit
  bool has_many_groups_;
  std::int64_t steps_ = 0;
  Neighbours neighbours_;
  Neighbours in_sight_;

  // Scratch memory.
  std::vector<std::pair<double, std::size_t>> ranks_;
  std::vector<Motion> unsorted_;
  std::vector<std::uint32_t> candidates_;
  std::vector<Neighbour> near_;  // the unit at hand
};

}  // namespace navbench
