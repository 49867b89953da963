#include "algorithms/plane/hub/hub_merge.hpp"

#include <algorithm>
#include <bit>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "core/geometry/cone.hpp"

namespace navbench {
namespace {

// Adding this leaves a number's nearest integer in the low bits of the sum.
constexpr double kRounder = 0x1p52;

// The side tests are in integers: a product of lattice coordinates does not fit in a double.
void price_vias(const HubEnd& end, double cost_per_unit, std::int64_t* costs) {
  for (const ViaBlock& block : end.vias) {
    for (std::size_t lane = 0; lane < ViaBlock::kLanes; ++lane) {
      const LatticePoint offset = end.point - LatticePoint{block.x[lane], block.y[lane]};
      const Cone view{{block.right_x[lane], block.right_y[lane]}, {block.left_x[lane], block.left_y[lane]}};
      const bool sees = view.contains(offset);
      const auto cost = std::bit_cast<std::uint64_t>(norm(real(offset)) * cost_per_unit + kRounder);
      *costs++ = sees ? static_cast<std::int64_t>(cost << HubWay::kCostShift) : HubWay::kNoWay;
    }
  }
}

std::int64_t best_sum(std::span<const HubWay> ways, const std::int64_t* via_costs, const std::int64_t* from_start) {
  std::int64_t best = INT64_MAX;
  std::int64_t position = 0;
  for (const HubWay way : ways) {
    best = std::min(best, from_start[way.hub()] + way.cost() + via_costs[way.via()] + position);
    position += 1 << HubWay::kPositionBits;
  }
  return best;
}

#if defined(__x86_64__)

bool has_vectors() { return __builtin_cpu_supports("avx2") != 0; }

[[gnu::target("avx2")]] __m128i load(const ViaBlock::Lanes& lanes) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(lanes.data()));
}

[[gnu::target("avx2")]] __m256i wide_product(const ViaBlock::Lanes& lanes, __m128i factors) {
  return _mm256_mul_epi32(_mm256_cvtepi32_epi64(load(lanes)), _mm256_cvtepi32_epi64(factors));
}

[[gnu::target("avx2")]] void price_vias_in_vectors(const HubEnd& end, double cost_per_unit, std::int64_t* costs) {
  const __m128i end_x = _mm_set1_epi32(end.point.x);
  const __m128i end_y = _mm_set1_epi32(end.point.y);
  for (const ViaBlock& block : end.vias) {
    const __m128i x = _mm_sub_epi32(end_x, load(block.x));
    const __m128i y = _mm_sub_epi32(end_y, load(block.y));
    const auto is_hidden = (wide_product(block.right_x, y) < wide_product(block.right_y, x)) |
                           (wide_product(block.left_x, y) > wide_product(block.left_y, x));
    const __m256d real_x = _mm256_cvtepi32_pd(x);
    const __m256d real_y = _mm256_cvtepi32_pd(y);
    const __m256i cost =
        _mm256_castpd_si256(_mm256_sqrt_pd(real_x * real_x + real_y * real_y) * cost_per_unit + kRounder);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(costs),
                        is_hidden ? _mm256_set1_epi64x(HubWay::kNoWay) : _mm256_slli_epi64(cost, HubWay::kCostShift));
    costs += ViaBlock::kLanes;
  }
}

// The two look-ups stay scalar: gather instructions are slower than that on many processors.
[[gnu::target("avx2")]] std::int64_t best_sum_in_vectors(std::span<const HubWay> ways, const std::int64_t* via_costs,
                                                         const std::int64_t* from_start) {
  const auto look_up = [&](std::size_t i) { return from_start[ways[i].hub()] + via_costs[ways[i].via()]; };
  __m256i best = _mm256_set1_epi64x(INT64_MAX);
  __m256i positions = _mm256_set_epi64x(3, 2, 1, 0) << HubWay::kPositionBits;
  for (std::size_t i = 0; i < ways.size(); i += 4, positions += 4 << HubWay::kPositionBits) {
    const __m256i costs = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&ways[i])) & HubWay{-1}.cost();
    const __m256i sums =
        costs + positions + _mm256_set_epi64x(look_up(i + 3), look_up(i + 2), look_up(i + 1), look_up(i));
    best = sums < best ? sums : best;
  }
  return std::min({best[0], best[1], best[2], best[3]});
}

#else

bool has_vectors() { return false; }
constexpr auto price_vias_in_vectors = price_vias;
constexpr auto best_sum_in_vectors = best_sum;

#endif

}  // namespace

HubMerge::HubMerge(std::size_t hub_count, double cost_per_unit, bool allow_vectors)
    : cost_per_unit_(cost_per_unit),
      use_vectors_(allow_vectors && has_vectors()),
      from_start_(hub_count, HubWay::kNoWay) {}

// The start's ways are spread out by hub, so the goal's need no comparison of hubs, and no branch.
HubMerge::Meeting HubMerge::find_best(const HubEnd& start, const HubEnd& goal) {
  assert(start.ways.size() % 4 == 0 && goal.ways.size() % 4 == 0);
  const auto price = use_vectors_ ? price_vias_in_vectors : price_vias;
  std::int64_t* const from_start = from_start_.data();
  price(start, cost_per_unit_, via_costs_.data());
  std::int64_t position = 0;
  for (const HubWay way : start.ways) {
    from_start[way.hub()] = std::min(from_start[way.hub()], way.cost() + via_costs_[way.via()] + position++);
  }
  price(goal, cost_per_unit_, via_costs_.data());
  const auto best = static_cast<std::size_t>(
      (use_vectors_ ? best_sum_in_vectors : best_sum)(goal.ways, via_costs_.data(), from_start));
  assert(best < HubWay::kNoWay);  // connected ends share a hub
  for (const HubWay way : start.ways) from_start[way.hub()] = HubWay::kNoWay;
  return {best % HubWay::kMaxPerRegion, (best >> HubWay::kPositionBits) % HubWay::kMaxPerRegion};
}

}  // namespace navbench
