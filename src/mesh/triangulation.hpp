#pragma once

#include <string_view>

#include "mesh/lattice.hpp"
#include "mesh/mesh.hpp"
#include "world/walls.hpp"
#include "world/world.hpp"

namespace navbench {

// In the world's own units.
const Walls& walls_of(World& world);

// The constrained Delaunay triangulation of the walkable space.
struct Triangulation {
  static constexpr std::string_view kName = "triangulation";

  explicit Triangulation(World& world);
  IndexSize size() const {
    return {mesh.bytes(), {{"vertices", mesh.vertex_count()}, {"triangles", mesh.triangle_count()}}};
  }

  Lattice lattice;
  Mesh mesh;
};

}  // namespace navbench
