#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/point.hpp"

// The query of Euclidean Hub Labeling (Du, Shen and Cheema, 2023), for two ends that do not see each other.
//
//     start ---- via ~~~~~~ hub ~~~~~~ via ---- goal
//
// An end's region stores via labels, here called ways: a hub, the first corner on the way there, and the distance
// between the two. The paper's vdist(end, hub) is the least |end, via| + distance over the ways to that hub whose via
// the end sees. The shortest path goes through the hub with the least vdist(start, hub) + vdist(goal, hub).
namespace navbench {

// Costs are integers in the high bits of a word. The low bits of a stored way hold its hub and via. Those of a sum hold
// the positions of the ways that were added, so a plain minimum of sums also tells which ways won.
//
//     a way   | distance from the via to the hub | hub                         | via                          |
//     a sum   | cost                             | position in the goal's ways | position in the start's ways |
struct HubWay {
  static constexpr int kViaBits = 11;
  static constexpr int kHubBits = 17;
  static constexpr int kCostShift = kViaBits + kHubBits;
  static constexpr std::size_t kMaxVias = 1 << kViaBits;
  static constexpr std::size_t kMaxHubs = 1 << kHubBits;
  static constexpr int kPositionBits = kCostShift / 2;
  static constexpr std::size_t kMaxPerRegion = 1 << kPositionBits;

  // Every true cost from a point to a hub is below half of this, and no sum of three overflows.
  static constexpr std::int64_t kNoWay = std::int64_t{1} << 61;
  static constexpr double kMaxCost = static_cast<double>((kNoWay >> (kCostShift + 1)) - 2);
  // Adding this to a cost leaves its nearest integer in the low bits of the double.
  static constexpr double kRounder = 0x1p52;

  std::int64_t word;

  static HubWay of(std::int64_t cost, std::uint32_t hub, std::uint32_t via) {
    return {cost << kCostShift | std::int64_t{hub} << kViaBits | via};
  }
  std::int64_t cost() const { return word & -(std::int64_t{1} << kCostShift); }
  std::size_t hub() const { return static_cast<std::size_t>(word >> kViaBits) % kMaxHubs; }
  std::size_t via() const { return static_cast<std::size_t>(word) % kMaxVias; }
};

// Four vias, one to a lane. A point sees a via when the direction from the via lies between its two rays.
struct ViaBlock {
  static constexpr std::size_t kLanes = 4;
  using Lanes = std::array<std::int32_t, kLanes>;

  Lanes x{};
  Lanes y{};
  Lanes right_x{};
  Lanes right_y{};
  Lanes left_x{};
  Lanes left_y{};
};

// One end of a query, with what its region stores. The ways come in multiples of four.
struct HubEnd {
  LatticePoint point;
  std::span<const ViaBlock> vias;
  std::span<const HubWay> ways;
};

class HubMerge {
 public:
  // Positions in the two ends' ways.
  struct Meeting {
    std::size_t from_start;
    std::size_t from_goal;
  };

  // Vectors are used only where the processor has them. Both kinds of loop give the same answers.
  HubMerge(std::size_t hub_count, double cost_per_unit, bool allow_vectors);

  // The ends are connected, and do not see each other.
  Meeting find_best(const HubEnd& start, const HubEnd& goal);

 private:
  void price_vias(const HubEnd& end);

  double cost_per_unit_;
  bool use_vectors_;
  std::array<std::int64_t, HubWay::kMaxVias> via_costs_{};  // from the end at hand; kNoWay where it does not see one
  std::vector<std::int64_t> start_to_hub_;                  // vdist as a sum; kNoWay between queries
};

}  // namespace navbench
