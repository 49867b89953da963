#pragma once

#include <cstdint>
#include <vector>

#include "core/base/lists.hpp"
#include "core/base/memory_budget.hpp"
#include "core/geometry/cone.hpp"
#include "core/navmesh/convex_mesh.hpp"

namespace navbench {

enum class CornerId : std::uint32_t {};

struct Corner {
  LatticePoint point;
  LatticePoint opens;  // the free sector runs counter-clockwise from this wall
  LatticePoint closes;

  // A taut path that bends here comes from one of these cones, and leaves into the other.
  Cone first_flank() const { return {opens, -closes}; }
  Cone last_flank() const { return {-opens, closes}; }

  bool is_tangent(LatticePoint direction) const {
    return first_flank().contains(direction) || last_flank().contains(direction);
  }
};

// What each corner sees along its flanks, and the taut visibility graph that follows from it.
struct CornerViews {
  // The points of one polygon that lie in the cone see the corner.
  struct View {
    CornerId corner;
    bool on_first_flank;
    Cone cone;
  };
  struct Link {
    CornerId to;
    double length;
  };

  CornerViews(const ConvexMesh& mesh, MemoryBudget& budget, const BuildMonitor& monitor);

  IdVector<CornerId, Corner> corners;
  Lists<View> views;  // by polygon
  Lists<Link> links;  // by corner; tangent at both ends
};

}  // namespace navbench
