#pragma once

#include <vector>

#include "core/navmesh/mesh.hpp"

namespace navbench {

// A foot that falls between lattice points becomes a vertex just behind its wall. So that this widens no gap and admits
// no end, widths and ends are measured against the true foot and the true wall.
class TrueFeet {
 public:
  struct Foot {
    Point point;
    LatticePoint wall_from;
    LatticePoint wall_to;
  };

  // In lattice units, how far a vertex can be from its foot.
  static constexpr double kMaxShift = 2;

  TrueFeet() = default;
  TrueFeet(std::size_t first_vertex, std::vector<Foot> feet) : first_vertex_(first_vertex), feet_(std::move(feet)) {}

  // Where no vertex is shifted, as on every grid.
  bool empty() const { return feet_.empty(); }
  std::size_t bytes() const { return bytes_of(feet_); }

  const Foot* find(VertexId vertex) const {
    const std::size_t position = number(vertex) - first_vertex_;
    return position < feet_.size() ? &feet_[position] : nullptr;
  }

 private:
  std::size_t first_vertex_ = 0;
  std::vector<Foot> feet_;
};

// Makes every bottleneck an edge. Then a disc can follow a channel exactly when no edge that it crosses is shorter
// than its diameter, whatever its size and wherever it starts.
//
// A bottleneck is the diameter of an empty circle. Between two corners it is a Delaunay edge already. Between a corner
// and a wall it becomes one when the wall is split at the corner's foot.
TrueFeet add_bottleneck_edges(Mesh& mesh);

}  // namespace navbench
