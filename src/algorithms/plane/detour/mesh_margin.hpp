#pragma once

#include <memory>

#include "core/search/planner.hpp"
#include "core/world/segment_grid.hpp"
#include "core/world/world.hpp"

namespace navbench {

// An eroded mesh lacks a margin of the true ground. These are the answers that Detour therefore cannot give. A query
// whose ends are on the mesh and joined by it needs none of them.
class MeshMargin {
 public:
  explicit MeshMargin(World& world);

  // What a failure of Detour means: `invalid_endpoint`, `no_path`, or `limit` where there is a path.
  Status explain_failure(const Query& query);

  // Whether the disc can go straight from an end in the margin to this point of the mesh.
  bool is_clear(Point end, Point on_mesh, double radius) const;

 private:
  const World& world_;
  // Neither for a grid, whose cells say where its walls are even as it changes.
  const Walls* walls_ = nullptr;
  std::optional<SegmentGrid> wall_grid_;
  std::unique_ptr<Planner> reachability_;
};

}  // namespace navbench
