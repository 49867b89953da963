#pragma once

#include <string_view>

#include "navmesh/lattice.hpp"
#include "navmesh/mesh.hpp"
#include "world/walls.hpp"
#include "world/world.hpp"

namespace navbench {

// In the world's own units.
const Walls& walls_of(World& world);

// The constrained Delaunay triangulation of the walkable space.
struct Triangulation final : public Index {
  static constexpr std::string_view kName = "triangulation";

  explicit Triangulation(World& world);
  IndexSize size() const override {
    return {mesh.bytes(), {{"vertices", mesh.vertex_count()}, {"triangles", mesh.triangle_count()}}};
  }

  Lattice lattice;
  Mesh mesh;
};

}  // namespace navbench
