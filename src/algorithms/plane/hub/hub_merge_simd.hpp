#pragma once

#include <algorithm>

#include "algorithms/plane/hub/hub_merge.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

// The two loops of hub_merge.cpp, four vias or ways at a time, in AVX2.
namespace navbench {

#if defined(__x86_64__)

inline bool has_vectors() { return __builtin_cpu_supports("avx2") != 0; }

[[gnu::target("avx2")]] inline __m128i load_lanes(const ViaBlock::Lanes& lanes) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(lanes.data()));
}

[[gnu::target("avx2")]] inline __m256i wide_product(const ViaBlock::Lanes& lanes, __m128i factors) {
  return _mm256_mul_epi32(_mm256_cvtepi32_epi64(load_lanes(lanes)), _mm256_cvtepi32_epi64(factors));
}

[[gnu::target("avx2")]] inline void price_vias_in_vectors(const HubEnd& end, double cost_per_unit,
                                                          std::int64_t* costs) {
  const __m128i end_x = _mm_set1_epi32(end.point.x);
  const __m128i end_y = _mm_set1_epi32(end.point.y);
  for (const ViaBlock& block : end.vias) {
    const __m128i x = _mm_sub_epi32(end_x, load_lanes(block.x));
    const __m128i y = _mm_sub_epi32(end_y, load_lanes(block.y));
    // The end lies to the right of the right ray, or to the left of the left one.
    const auto is_hidden = (wide_product(block.right_x, y) < wide_product(block.right_y, x)) |
                           (wide_product(block.left_x, y) > wide_product(block.left_y, x));
    const __m256d real_x = _mm256_cvtepi32_pd(x);
    const __m256d real_y = _mm256_cvtepi32_pd(y);
    const __m256i cost =
        _mm256_castpd_si256(_mm256_sqrt_pd(real_x * real_x + real_y * real_y) * cost_per_unit + HubWay::kRounder);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(costs),
                        is_hidden ? _mm256_set1_epi64x(HubWay::kNoWay) : _mm256_slli_epi64(cost, HubWay::kCostShift));
    costs += ViaBlock::kLanes;
  }
}

// The two look-ups stay scalar: gather instructions are slower than that on many processors.
[[gnu::target("avx2")]] inline std::int64_t least_sum_in_vectors(std::span<const HubWay> ways,
                                                                 const std::int64_t* via_costs,
                                                                 const std::int64_t* start_to_hub) {
  const auto look_up = [&](std::size_t i) { return start_to_hub[ways[i].hub()] + via_costs[ways[i].via()]; };
  __m256i least = _mm256_set1_epi64x(INT64_MAX);
  __m256i positions = _mm256_set_epi64x(3, 2, 1, 0) << HubWay::kPositionBits;
  for (std::size_t i = 0; i < ways.size(); i += 4, positions += 4 << HubWay::kPositionBits) {
    const __m256i costs = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(&ways[i])) & HubWay{-1}.cost();
    const __m256i sums =
        costs + positions + _mm256_set_epi64x(look_up(i + 3), look_up(i + 2), look_up(i + 1), look_up(i));
    least = sums < least ? sums : least;
  }
  return std::min({least[0], least[1], least[2], least[3]});
}

#else

inline bool has_vectors() { return false; }
inline constexpr void (*price_vias_in_vectors)(const HubEnd&, double, std::int64_t*) = nullptr;
inline constexpr std::int64_t (*least_sum_in_vectors)(std::span<const HubWay>, const std::int64_t*,
                                                      const std::int64_t*) = nullptr;

#endif

}  // namespace navbench
