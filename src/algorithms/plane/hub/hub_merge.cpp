#include "algorithms/plane/hub/hub_merge.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/plane/hub/hub_merge_simd.hpp"
#include "core/geometry/cone.hpp"

namespace navbench {
namespace {

// The side tests are in integers: a product of lattice coordinates does not fit in a double.
void price_vias_one_by_one(const HubEnd& end, double cost_per_unit, std::int64_t* costs) {
  for (const ViaBlock& block : end.vias) {
    for (std::size_t lane = 0; lane < ViaBlock::kLanes; ++lane) {
      const LatticePoint offset = end.point - LatticePoint{block.x[lane], block.y[lane]};
      const Cone view{{block.right_x[lane], block.right_y[lane]}, {block.left_x[lane], block.left_y[lane]}};
      const bool sees = view.contains(offset);
      const auto cost = std::bit_cast<std::uint64_t>(norm(real(offset)) * cost_per_unit + HubWay::kRounder);
      *costs++ = sees ? static_cast<std::int64_t>(cost << HubWay::kCostShift) : HubWay::kNoWay;
    }
  }
}

// Over the goal's ways.
std::int64_t least_sum_one_by_one(std::span<const HubWay> ways, const std::int64_t* via_costs,
                                  const std::int64_t* start_to_hub) {
  std::int64_t least = INT64_MAX;
  std::int64_t position = 0;
  for (const HubWay way : ways) {
    least = std::min(least, start_to_hub[way.hub()] + way.cost() + via_costs[way.via()] + position);
    position += 1 << HubWay::kPositionBits;
  }
  return least;
}

}  // namespace

HubMerge::HubMerge(std::size_t hub_count, double cost_per_unit, bool allow_vectors)
    : cost_per_unit_(cost_per_unit),
      use_vectors_(allow_vectors && has_vectors()),
      start_to_hub_(hub_count, HubWay::kNoWay) {}

void HubMerge::price_vias(const HubEnd& end) {
  (use_vectors_ ? price_vias_in_vectors : price_vias_one_by_one)(end, cost_per_unit_, via_costs_.data());
}

// The paper merges two lists that are sorted by hub. Here the start's are spread over a table of all hubs, so the
// goal's need no comparison of hubs, and no branch.
HubMerge::Meeting HubMerge::find_best(const HubEnd& start, const HubEnd& goal) {
  assert(start.ways.size() % ViaBlock::kLanes == 0 && goal.ways.size() % ViaBlock::kLanes == 0);
  std::int64_t* const start_to_hub = start_to_hub_.data();

  // vdist(start, hub), for each hub of the start.
  price_vias(start);
  std::int64_t position = 0;
  for (const HubWay way : start.ways)
    start_to_hub[way.hub()] = std::min(start_to_hub[way.hub()], way.cost() + via_costs_[way.via()] + position++);

  // The least vdist(start, hub) + vdist(goal, hub).
  price_vias(goal);
  const auto sum = static_cast<std::size_t>(
      (use_vectors_ ? least_sum_in_vectors : least_sum_one_by_one)(goal.ways, via_costs_.data(), start_to_hub));
  assert(sum < HubWay::kNoWay);  // Connected ends share a hub.

  for (const HubWay way : start.ways) start_to_hub[way.hub()] = HubWay::kNoWay;
  return {sum % HubWay::kMaxPerRegion, (sum >> HubWay::kPositionBits) % HubWay::kMaxPerRegion};
}

}  // namespace navbench
