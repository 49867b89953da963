#pragma once

#include <span>

#include "algorithms/grid/pra/clique_hierarchy.hpp"
#include "core/base/stamped.hpp"

namespace navbench {

// The groups whose children the next refinement may enter: those of a path, and by default their neighbours.
class RefinementCorridor {
 public:
  RefinementCorridor(const CliqueHierarchy& hierarchy, bool widen)
      : hierarchy_(hierarchy), widen_(widen), groups_(hierarchy.group_count()) {}

  template <class Id>
  bool admits(Id child) const {
    return groups_.contains(hierarchy_.parent(child));
  }

  // For the cells, room beside the middle of a straight run gains little that the room at its ends does not.
  void mark(std::span<const GroupId> route, bool is_for_cells) {
    const auto step_to = [&](std::size_t i) {
      const Position from = hierarchy_.position(route[i - 1]);
      const Position to = hierarchy_.position(route[i]);
      return std::pair(to.x - from.x, to.y - from.y);
    };
    groups_.clear();
    for (std::size_t i = 0; i < route.size(); ++i) {
      groups_.insert(route[i]);
      const bool runs_straight = is_for_cells && i > 1 && i + 2 < route.size() && step_to(i - 1) == step_to(i) &&
                                 step_to(i) == step_to(i + 1) && step_to(i + 1) == step_to(i + 2);
      if (!widen_ || runs_straight) continue;
      for (const auto& link : hierarchy_.links(route[i])) groups_.insert(link.to);
    }
  }

 private:
  using Position = CliqueHierarchy::Position;

  const CliqueHierarchy& hierarchy_;
  bool widen_;
  StampedSet<GroupId> groups_;
};

}  // namespace navbench
