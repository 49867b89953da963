#include "core/navmesh/locator.hpp"

#include <algorithm>
#include <array>

#include "core/geometry/triangle_squares.hpp"
#include "core/navmesh/mesh_editor.hpp"

namespace navbench {
namespace {

constexpr std::size_t kMaxSquaresPerTriangle = 4;

}  // namespace

Locator::Locator(World& world, const Mesh& mesh) {
  if (world.is_surface()) {
    on_surface_ = std::make_unique<SurfaceLocator>(world.surface(), world.index<Triangulation>(), mesh);
  } else {
    fill_table(mesh);
  }
}

void Locator::fill_table(const Mesh& mesh) {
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
  for (const TriangleId triangle : mesh.triangles()) {
    const EdgeId edge = first_edge(triangle);
    const std::array corners{real(mesh.origin_point(edge)), real(mesh.tip_point(edge)),
                             real(mesh.origin_point(previous(edge)))};
    for_each_square_of(corners, shift_,
                       [&](int column, int row) { overlaps.emplace_back(row * columns_ + column, triangle); });
  }
  squares_ = Lists<TriangleId>(std::size_t{columns_} * rows_, overlaps);
}

TriangleId Locator::walk_to(LatticePoint point) const { return editor_->locate(point); }

}  // namespace navbench
