#pragma once

#include "lab/tasks/generate/changes.hpp"

namespace navbench {

// The queries of a game that edits its map once in so many.
struct Workload {
  std::size_t edit_every;
  std::size_t queries;
  double radius = 0;

  // Enough for tens of edits, where that does not take too long.
  static std::size_t usual_queries(std::size_t edit_every) {
    return std::clamp<std::size_t>(50 * edit_every, 500, 2000);
  }

  // Edits come closer together where the queries would meet too few of them. A summary weighs each by less for that.
  std::size_t queries_per_edit() const { return std::clamp<std::size_t>(queries / 9, 1, edit_every); }
};

// Buildings go up and come down, and doors shut and open if the map has any. The scenario starts as this map, and needs
// no patches. Throws InputError, without a place.
Scenario generate_workload(const MapContent& map, const MovementRule& rule, const Workload& workload,
                           std::uint64_t seed);

}  // namespace navbench
