#pragma once

#include "core/navmesh/convex_mesh.hpp"

namespace navbench {

// A convex mesh of a grid that follows edits.
//
// Some of its triangles and vertices are spare, and some of its polygons are no longer in use. So it suits a search,
// which only meets those that it can reach, and no index can be built on it.
class EditableConvexMesh final : public ConvexMesh {
 public:
  static constexpr std::string_view kName = "editable convex mesh";

  explicit EditableConvexMesh(World& world);
  ~EditableConvexMesh() override;

  IndexSize size() const override;
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

  EditableConvexMesh(World& world, std::unique_ptr<Mesh> triangles);

  std::unique_ptr<Mesh> own_triangles_;
  const MeshEditor* editor_ = nullptr;
  std::unique_ptr<Updater> updater_;  // which builds it, and is then handed over
};

}  // namespace navbench
