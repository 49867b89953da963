#pragma once

#include <cstdint>

#include "core/base/lists.hpp"
#include "core/navmesh/mesh.hpp"
#include "core/navmesh/surface_locator.hpp"

namespace navbench {

class MeshEditor;

// Point location: a table of squares, each with the triangles that reach into it.
class Locator {
 public:
  Locator() = default;
  // For a mesh that is edited. It has no table, since that would be slower to update than the mesh.
  explicit Locator(const MeshEditor& editor) : editor_(&editor) {}
  // For the world's triangulation, or a mesh that was made from it. On a surface it has no table of its own.
  Locator(World& world, const Mesh& mesh);

  // None outside the walkable space.
  TriangleId find(const Mesh& mesh, LatticePoint point, double height) const {
    return find(mesh, point, height, [](TriangleId) { return true; });
  }

  // Of the triangles that hold the point, the first that is accepted; on a surface, the one of the nearest floor.
  template <class Accept>
  TriangleId find(const Mesh& mesh, LatticePoint point, double height, Accept accept) const {
    if (on_surface_) return on_surface_->find(mesh, point, height);
    if (editor_ != nullptr) return walk_to(point);
    const auto column = static_cast<std::uint32_t>(point.x >> shift_);
    const auto row = static_cast<std::uint32_t>(point.y >> shift_);
    if (column >= columns_ || row >= rows_) return kNo<TriangleId>;
    for (const TriangleId triangle : squares_[row * columns_ + column]) {
      const EdgeId edge = first_edge(triangle);
      const LatticePoint a = mesh.origin_point(edge);
      const LatticePoint b = mesh.origin_point(next(edge));
      const LatticePoint c = mesh.origin_point(previous(edge));
      if ((orientation(a, b, point) | orientation(b, c, point) | orientation(c, a, point)) < 0) continue;
      if (nudged_left_of(a, b, point) && nudged_left_of(b, c, point) && nudged_left_of(c, a, point) && accept(triangle))
        return triangle;
    }
    return kNo<TriangleId>;
  }

  std::size_t bytes() const { return on_surface_ ? on_surface_->bytes() : squares_.bytes(); }

 private:
  void fill_table(const Mesh& mesh);
  TriangleId walk_to(LatticePoint point) const;

  int shift_ = 0;  // a square's side is 2 to this power
  std::uint32_t columns_ = 0;
  std::uint32_t rows_ = 0;
  Lists<TriangleId> squares_;
  std::unique_ptr<SurfaceLocator> on_surface_;
  const MeshEditor* editor_ = nullptr;
};

}  // namespace navbench
