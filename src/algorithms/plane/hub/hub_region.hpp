#pragma once

#include <span>
#include <vector>

#include "algorithms/plane/hub/hub_labels.hpp"
#include "core/base/stamped.hpp"

namespace navbench {

// Works out which ways to the hubs can be the best for some point of a convex region. In doubt it keeps a way.
class RegionLabeller {
 public:
  using Via = const CornerViews::View*;
  struct Way {
    std::uint32_t via;
    const HubLabels::Label* label;
  };

  RegionLabeller(const CornerViews& graph, const HubLabels& labels, MemoryBudget& budget);

  // The region is a counter-clockwise part of the polygon.
  void label(PolygonId polygon, std::span<const Point> region);

  std::span<const Via> vias() const { return vias_; }
  std::span<const Way> ways() const { return ways_; }

 private:
  // A label that a taut path from one flank of its corner can follow, with the direction in which it leaves.
  struct Onward {
    Point direction;
    const HubLabels::Label* label;
  };

  // Per hub, the way that is best at the region's middle, of those that all the region can take.
  struct BestWay {
    double cost = 1e300;
    double beyond_via = 0;
    std::uint32_t via = UINT32_MAX;
    bool is_settled = false;
  };

  void add_ways_through(const CornerViews::View& view, std::span<const Point> region, Point middle);
  const BestWay& settle_best_way(std::uint32_t hub);
  bool is_dominated(const Way& way, std::size_t region_size);
  void drop_unused_vias();

  const CornerViews& graph_;
  const HubLabels& labels_;
  BudgetedArray<Onward> onward_;
  std::vector<std::size_t> onward_starts_{0};  // two lists to a corner: from its first flank, and from its last
  std::vector<Via> vias_;
  std::vector<Way> ways_;
  StampedArray<std::uint32_t, BestWay> best_ways_;  // by rank

  // Per via and vertex of the region: the distance, and a bound below it that is linear over the region.
  std::vector<double> distances_;
  std::vector<double> linear_bounds_;
};

}  // namespace navbench
