#pragma once

#include <algorithm>
#include <cmath>

namespace navbench {

// What a narrow place costs a group, as a distance.
struct Queueing {
  double area;  // that the group covers while it moves

  static Queueing of(std::size_t count, double radius) {
    constexpr double kAreaOfAMovingUnit = 6;
    return {kAreaOfAMovingUnit * radius * radius * static_cast<double>(count)};
  }

  // The length of its column in a gap of this width, less what it has on open ground.
  double delay(double width) const { return std::max(area / width - open_length(), 0.0); }
  double open_length() const { return 1.2 * std::sqrt(area); }
};

}  // namespace navbench
