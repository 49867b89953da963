#pragma once

#include <span>

#include "core/rules/wall_map.hpp"
#include "lab/tasks/crowd/contacts.hpp"
#include "lab/tasks/crowd/unit.hpp"

namespace navbench {

// With the checker's walls and a sweep, which no steering uses.
class ContactCounter {
 public:
  // After each step. `scale` takes the units into the walls' own units.
  void count(std::span<const Unit> units, const WallMap& walls, double scale, bool are_walls_new);

  const Contacts& contacts() const { return contacts_; }

 private:
  struct Disc {
    std::uint32_t unit;
    Point centre;
    double radius;
    int strip;  // of the plane; discs can touch only within one, or from one to the next
    bool has_moved;
    double clear_for;  // how far it can go before it may touch a wall

    std::pair<int, double> order() const { return {strip, centre.x}; }
  };

  // The discs that come after one, in its own strip and in the next.
  struct Sweep {
    std::span<const Disc> discs;
    std::size_t next = 0;
    std::size_t below = 0;
  };

  void count_pairs(const Disc& first, Sweep& sweep);
  void follow(std::span<const Unit> units);
  void count_pair(const Disc& first, const Disc& second);

  Contacts contacts_;
  std::vector<Disc> discs_;  // in order
  std::vector<Disc> active_;
  std::vector<Point> centres_;  // by unit
  bool had_overlaps_ = false;
};

}  // namespace navbench
