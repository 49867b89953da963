#include "core/navmesh/locator.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace navbench {
namespace {

constexpr std::size_t kMaxSquaresPerTriangle = 4;

// The least and greatest x of the triangle between two heights.
std::pair<double, double> span_between(const std::array<Point, 3>& corners, double top, double bottom) {
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  for (std::size_t i = 0; i < 3; ++i) {
    const Point a = corners[i];
    const Point b = corners[(i + 1) % 3];
    if (a.y == b.y || std::max(a.y, b.y) < top || std::min(a.y, b.y) > bottom) continue;
    const double slope = (b.x - a.x) / (b.y - a.y);
    for (const double y : {std::clamp(a.y, top, bottom), std::clamp(b.y, top, bottom)}) {
      least = std::min(least, a.x + (y - a.y) * slope);
      most = std::max(most, a.x + (y - a.y) * slope);
    }
  }
  return {least, most};
}

}  // namespace

Locator::Locator(const Mesh& mesh) {
  LatticePoint extent;
  for (const VertexId vertex : mesh.vertices()) {
    extent = {std::max(extent.x, mesh.point(vertex).x), std::max(extent.y, mesh.point(vertex).y)};
  }
  do {
    ++shift_;
    columns_ = (extent.x >> shift_) + 1;
    rows_ = (extent.y >> shift_) + 1;
  } while (std::size_t{columns_} * rows_ > kMaxSquaresPerTriangle * (mesh.triangle_count() + 1));

  std::vector<std::pair<std::uint32_t, TriangleId>> overlaps;
  for (const TriangleId triangle : mesh.triangles()) list_overlaps(mesh, triangle, overlaps);
  squares_ = EditableLists(Lists<TriangleId>(std::size_t{columns_} * rows_, overlaps));
}

void Locator::list_overlaps(const Mesh& mesh, TriangleId triangle,
                            std::vector<std::pair<std::uint32_t, TriangleId>>& overlaps) const {
  const EdgeId edge = first_edge(triangle);
  const std::array corners{real(mesh.origin_point(edge)), real(mesh.tip_point(edge)),
                           real(mesh.origin_point(previous(edge)))};
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
  // Only lattice points are looked up, so half a unit absorbs the rounding. The nudge takes a point at the bottom
  // out.
  for (int row = static_cast<int>(top) >> shift_; row <= (static_cast<int>(bottom) - 1) >> shift_; ++row) {
    const auto [least, most] = span_between(corners, row << shift_, ((row + 1) << shift_) - 1);
    const int last_column = static_cast<int>(std::lround(most)) >> shift_;
    for (int column = static_cast<int>(std::lround(least)) >> shift_; column <= last_column; ++column) {
      overlaps.emplace_back(row * columns_ + column, triangle);
    }
  }
}

void Locator::set_present(const Mesh& mesh, TriangleId triangle, bool is_present) {
  overlaps_.clear();
  list_overlaps(mesh, triangle, overlaps_);
  for (const auto& overlap : overlaps_) {
    square_.assign(squares_[overlap.first].begin(), squares_[overlap.first].end());
    std::erase(square_, triangle);
    if (is_present) square_.push_back(triangle);
    squares_.assign(overlap.first, square_);
  }
}

}  // namespace navbench
