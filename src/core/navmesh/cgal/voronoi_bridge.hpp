#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/world/build_progress.hpp"
#include "core/world/walls.hpp"

namespace navbench {

// The inside of a wall, or one of its ends.
struct Site {
  LatticePoint from;
  LatticePoint to;

  friend auto operator<=>(const Site&, const Site&) = default;

  bool is_point() const { return from == to; }
  double distance_to(Point point) const { return distance_to_segment(point, real(from), real(to)); }
  bool ends_at(const Site& point) const {
    return !is_point() && point.is_point() && (from == point.from || to == point.from);
  }
};

// The bounded edges of the walls' Voronoi diagram, obstacles included. The same walls give the same order.
struct RawVoronoi {
  struct Edge {
    std::array<std::uint32_t, 2> vertices;
    std::array<Site, 2> sites;
  };

  std::vector<std::array<Site, 3>> vertices;  // the sites round each, counter-clockwise

  std::vector<Edge> edges;
};

RawVoronoi build_voronoi(const Walls& walls, const BuildMonitor& monitor = {});

}  // namespace navbench
