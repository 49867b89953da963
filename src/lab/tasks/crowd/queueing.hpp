#pragma once

#include <algorithm>
#include <cmath>

namespace navbench {

// What a narrow place costs a group, as a distance.
struct Queueing {
  static constexpr double kAreaOfAMovingUnit = 6;

  double area;  // that the group covers while it moves

  static Queueing of(std::size_t count, double radius) {
    return {kAreaOfAMovingUnit * radius * radius * static_cast<double>(count)};
  }

  // How much longer each unit makes a column of this width that does not jam. A wide one fills its lanes unevenly.
  static double spacing(double width, double radius) {
    constexpr double kLoosest = 16;
    return std::min(kAreaOfAMovingUnit + width / (4 * radius), kLoosest) * radius * radius / width;
  }

  // The length of its column in a gap of this width, less what it has on open ground.
  double delay(double width) const { return std::max(area / width - open_length(), 0.0); }
  double open_length() const { return 1.2 * std::sqrt(area); }
};

}  // namespace navbench
