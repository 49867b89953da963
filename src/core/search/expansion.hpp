#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/point.hpp"

namespace navbench {

// One step of a traced search. Ids are the planner's own, and may recur. The parent is the id of an earlier step, or
// kNoParent where the node comes straight from the start.
struct Expansion {
  static constexpr std::uint32_t kNoParent = UINT32_MAX;

  std::uint32_t id;
  std::uint32_t parent;
  std::vector<Point> figure;  // a point, a line or a triangle
  double g;
  double f;
  double scale = 1;       // the planner's units to one of the world's own
  bool is_route = false;  // the outcome of a whole search on a coarser level
};

}  // namespace navbench
