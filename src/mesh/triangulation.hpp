#pragma once

#include <string_view>

#include "mesh/lattice.hpp"
#include "mesh/mesh.hpp"
#include "world/walls.hpp"
#include "world/world.hpp"

namespace navbench {

// The traced outline, as an index of its own so that the scan of the cells is timed apart.
struct TracedWalls {
  static constexpr std::string_view kName = "walls";

  explicit TracedWalls(World& world) : walls(trace_walls(world.grid())) {}
  IndexSize size() const { return {bytes_of(walls.points, walls.segments), {{"walls", walls.segments.size()}}}; }

  Walls walls;
};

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
