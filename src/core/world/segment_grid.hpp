#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/lists.hpp"
#include "core/world/walls.hpp"

namespace navbench {

// Calls visit(x, y) for each unit square from (0, 0) to (last_x, last_y) that comes within `reach` of the segment in
// both coordinates.
template <class Visit>
void for_each_square_near(Point from, Point to, double reach, int last_x, int last_y, Visit visit) {
  const auto floor_within = [](double value, int most) {
    return static_cast<int>(std::clamp(value, 0.0, static_cast<double>(most)));
  };
  const Point along = to - from;
  const int last_row = floor_within(std::max(from.y, to.y) + reach, last_y);
  for (int y = floor_within(std::min(from.y, to.y) - reach, last_y); y <= last_row; ++y) {
    const double enters = along.y == 0 ? 0 : std::clamp((y - reach - from.y) / along.y, 0.0, 1.0);
    const double leaves = along.y == 0 ? 1 : std::clamp((y + 1 + reach - from.y) / along.y, 0.0, 1.0);
    const int last_column = floor_within(from.x + std::max(along.x * enters, along.x * leaves) + reach, last_x);
    for (int x = floor_within(from.x + std::min(along.x * enters, along.x * leaves) - reach, last_x); x <= last_column;
         ++x) {
      visit(x, y);
    }
  }
}

// Finds segments by place.
class SegmentGrid {
 public:
  explicit SegmentGrid(const Walls& walls);

  // The positions of all segments within reach of this one, and of some others; each once.
  std::vector<std::uint32_t> near(Point from, Point to, double reach) const;

 private:
  template <class Visit>
  void for_each_square(Point from, Point to, double reach, Visit visit) const {
    for_each_square_near(from * (1 / side_), to * (1 / side_), (reach + 1) / side_, columns_ - 1, rows_ - 1,
                         [&](int x, int y) { visit(static_cast<std::uint32_t>(y * columns_ + x)); });
  }

  double side_ = 1;
  int columns_ = 1;
  int rows_ = 1;
  Lists<std::uint32_t> squares_;
};

}  // namespace navbench
