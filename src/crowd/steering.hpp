#pragma once

#include "crowd/neighbours.hpp"
#include "crowd/wall_field.hpp"

namespace navbench {

// Moves units along their headings with Reynolds' behaviours (1999). Those alone let discs overlap and jam in doors,
// so two rules come on top: a unit slides round whoever has right of way, and takes no step that ends too near a wall
// or another unit.
class Steering {
 public:
  explicit Steering(const WallField& walls) : walls_(walls) {}

  void step(std::span<Unit> units);

 private:
  void borrow_rank(Unit& unit) const;
  Point desired_velocity(const Unit& unit) const;
  Point slid(const Unit& unit, Point target) const;
  bool may_move(const Unit& unit, Point target) const;

  const WallField& walls_;
  std::int64_t steps_ = 0;
  Neighbours neighbours_;
  std::vector<const Unit*> near_;  // the unit at hand
};

}  // namespace navbench
