// Hub labels in the plane, after Euclidean Hub Labeling (Du, Shen and Cheema, 2023). A query is a line-of-sight test
// and one merge of two lists; nothing is searched.

#include <algorithm>

#include "algorithms/plane/hub/hub_index.hpp"
#include "core/navmesh/convex_planner.hpp"
#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

template <class T>
void prefetch(std::span<const T> items) {
  constexpr std::size_t kCacheLine = 64;
  const auto bytes = std::as_bytes(items);
  for (std::size_t i = 0; i < bytes.size(); i += kCacheLine) __builtin_prefetch(&bytes[i]);
}

class HubLabelPlanner final : public ConvexPlanner {
 public:
  HubLabelPlanner(World& world, const Settings& settings)
      : ConvexPlanner(world),
        index_(world.index<HubIndex>(settings.count("memory"))),
        merge_(index_.hub_count(), index_.cost_per_unit(), settings.flag("simd")) {}

 private:
  bool connect(Place start, Place goal, const SearchClock& /*clock*/, Answer& answer) override {
    const HubEnd from = index_.end_at(start);
    const HubEnd to = index_.end_at(goal);
    // The lists arrive from memory while the line of sight is walked.
    for (const HubEnd* end : {&from, &to}) {
      prefetch(end->vias);
      prefetch(end->ways);
    }
    std::vector<Point>& points = answer.path.points;
    points.push_back(real(start.point));
    if (!sees(start, goal)) {
      const auto [from_start, from_goal] = merge_.find_best(from, to);
      const HopId outward = index_.first_hop(from.ways[from_start]);
      const HopId homeward = index_.first_hop(to.ways[from_goal]);
      for (HopId hop = outward; hop != kNo<HopId>; hop = index_[hop].next) points.push_back(real(index_[hop].point));
      const auto hub = std::ssize(points);
      for (HopId hop = homeward; index_[hop].next != kNo<HopId>; hop = index_[hop].next)
        points.push_back(real(index_[hop].point));
      std::reverse(points.begin() + hub, points.end());
      answer.statistics.generated = from.ways.size() + to.ways.size();
      answer.statistics.memory_bytes = from.ways.size() * sizeof(HubWay);
    }
    points.push_back(real(goal.point));
    return true;
  }

  // Follows the line between the nudged ends. Where that clips a corner which the true line only touches, the corner
  // is a via of both ends, and the labels find the same path.
  bool sees(Place start, Place goal) const {
    const LatticePoint direction = goal.point - start.point;
    const std::int64_t on_line_is_left = nudged_left_of(start.point, goal.point, start.point) ? 0 : 1;
    const auto is_left = [&](LatticePoint vertex) {
      return cross(direction, vertex - start.point) + on_line_is_left > 0;
    };
    const ConvexMesh::Side* side = mesh().sides_of(start.polygon).data();
    while (is_left(side->origin)) side = &mesh()[side->next];
    while (true) {
      while (!is_left(mesh().tip(*side))) side = &mesh()[side->next];
      if (!side->leads_towards(goal.polygon)) return false;
      if (side->beyond == goal.polygon) return true;
      side = &mesh()[mesh()[side->twin].next];
    }
  }

  const HubIndex& index_;
  HubMerge merge_;
};

}  // namespace

Algorithm hub_algorithm() {
  return {"hub",
          Model::plane,
          "hub labels on the visibility graph of corners",
          "optimal",
          0,
          {{"memory", "512", "the maximum megabytes that one map's index may take while it is built",
            Parameter::Kind::integer, 1, 32000},
           Parameter::flag("simd", "true", "use AVX2 where the processor has it")},
          construct<HubLabelPlanner>};
}

}  // namespace navbench
