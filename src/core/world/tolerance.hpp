#pragma once

#include <algorithm>

namespace navbench {

// The distance from the walls at which a disc still fits: every planner and the checker decide by this one value.
inline double needed_clearance(double radius, double tolerance) {
  // Not a round number, or rounding errors would decide a gap that is exactly one tolerance too narrow.
  constexpr double kShareOfEachSide = 0.5 + 0x1p-11;
  return radius - kShareOfEachSide * std::min(tolerance, radius / 4);
}

}  // namespace navbench
