#pragma once

#include <string_view>

#include "core/navmesh/bottlenecks.hpp"
#include "core/navmesh/lattice.hpp"
#include "core/navmesh/locator.hpp"
#include "core/world/world.hpp"

namespace navbench {

struct MeshChange;

// The mesh that discs of every size search: bottlenecks as edges, their widths, point location and connectivity.
class NavMesh final : public Index {
 public:
  static constexpr std::string_view kName = "mesh";

  explicit NavMesh(World& world);

  const Mesh& mesh() const { return mesh_; }
  const Lattice& lattice() const { return lattice_; }
  // The height matters only on a surface.
  TriangleId locate(LatticePoint point, double height = NAN) const {
    return locator_.find(mesh_, point, height,
                         [&](TriangleId triangle) { return feet_.empty() || !is_behind_wall(point, triangle); });
  }

  bool has_floors() const { return has_floors_; }

  // How far the mesh's walls can be from the map's.
  double wall_shift() const { return feet_.empty() ? 0 : TrueFeet::kMaxShift; }

  // Whether the map's wall, of which this edge is a part, is closer than `reach`.
  bool wall_within(LatticePoint point, double reach, EdgeId wall) const;

  // In lattice units, as are all lengths on a mesh. Negative at a wall, so that nothing passes.
  double width(EdgeId edge) const { return widths_[edge]; }

  // Triangles have the same leader exactly when edges of at least this width join them. O(log n).
  TriangleId leader(TriangleId triangle, double width) const {
    while (merges_[triangle].width >= width) triangle = merges_[triangle].into;
    return triangle;
  }

  IndexSize size() const override;

  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;
  // For the updaters of the indexes that are built on it, which come after its own.
  const MeshChange& last_change() const { return *last_change_; }

 private:
  class Updater;

  // A union-find forest that was built from the widest edge down, and kept uncompressed.
  struct Merge {
    double width = -1;
    TriangleId into = kNo<TriangleId>;
  };

  bool is_behind_wall(LatticePoint point, TriangleId triangle) const;
  Point true_point(VertexId vertex) const;
  void merge_by_width();

  bool has_floors_;
  Lattice lattice_;
  Mesh mesh_;
  TrueFeet feet_;
  Locator locator_;
  IdVector<EdgeId, double> widths_;
  IdVector<TriangleId, Merge> merges_;
  const MeshChange* last_change_ = nullptr;
};

}  // namespace navbench
