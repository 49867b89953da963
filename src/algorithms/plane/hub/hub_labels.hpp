#pragma once

#include <cstdint>
#include <vector>

#include "algorithms/plane/hub/corner_views.hpp"

namespace navbench {

// One step of a shortest path to a hub.
enum class HopId : std::uint32_t {};
struct Hop {
  LatticePoint point;
  HopId next;  // none at the hub
};

// Any two connected corners have a hub in common that lies on a shortest path between them.
struct HubLabels {
  struct Label {
    std::uint32_t hub;  // its rank: the most important corner is 0
    HopId hop;
    double distance;
  };

  HubLabels(const CornerViews& graph, MemoryBudget& budget, const BuildMonitor& monitor);

  IdVector<CornerId, std::vector<Label>> of_corner;  // by rising rank
  std::vector<CornerId> by_rank;
  BudgetedArray<Hop> hops;
  double longest_distance = 0;
};

}  // namespace navbench
