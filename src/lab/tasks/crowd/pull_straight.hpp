#pragma once

#include <vector>

#include "core/geometry/point.hpp"

namespace navbench {

// Leaves out the points between two that may_join(first, last) accepts. Neighbours are always joined.
template <class MayJoin>
std::vector<Point> pull_straight(const std::vector<Point>& points, MayJoin may_join) {
  std::vector<Point> line{points.front()};
  for (std::size_t first = 0, last = 1; last < points.size(); first = last++) {
    const auto reaches = [&](std::size_t further) { return further < points.size() && may_join(first, further); };
    // The stride doubles for as long as the line holds, and then halves.
    std::size_t stride = 1;
    for (; reaches(last + stride); stride *= 2) last += stride;
    while ((stride /= 2) > 0) last += reaches(last + stride) ? stride : 0;
    line.push_back(points[last]);
  }
  return line;
}

}  // namespace navbench
