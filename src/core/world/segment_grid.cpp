#include "core/world/segment_grid.hpp"

namespace navbench {

SegmentGrid::SegmentGrid(const Walls& walls) {
  const Point extent = real(walls.extent()) + Point{1, 1};
  const auto count = static_cast<double>(walls.segments.size() + 1);
  side_ = std::max(std::sqrt(extent.x * extent.y / count), std::max(extent.x, extent.y) / count);
  columns_ = static_cast<int>(extent.x / side_) + 1;
  rows_ = static_cast<int>(extent.y / side_) + 1;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> overlaps;
  for (std::uint32_t i = 0; i < walls.segments.size(); ++i) {
    for_each_square(real(walls.from(i)), real(walls.to(i)), 0,
                    [&](std::uint32_t square) { overlaps.emplace_back(square, i); });
  }
  squares_ = {static_cast<std::size_t>(columns_) * rows_, overlaps};
}

std::vector<std::uint32_t> SegmentGrid::near(Point from, Point to, double reach) const {
  std::vector<std::uint32_t> found;
  std::span<const std::uint32_t> earlier;
  for_each_square(from, to, reach, [&](std::uint32_t square) {
    // Segments that run beside this one are in square after square.
    std::ranges::set_difference(squares_[square], std::exchange(earlier, squares_[square]), std::back_inserter(found));
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace navbench
