#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "core/geometry/point.hpp"

namespace navbench {

using Segment = std::array<LatticePoint, 2>;

// A constrained Delaunay triangulation in which walls come and go. Its vertices are the ends of the walls, and four
// points round them all.
class EditableCdt {
 public:
  // Corner 0 and corner 1 are the ends of the edge that was asked about. Side i runs from corner i to corner i + 1.
  struct Triangle {
    std::array<LatticePoint, 3> corners;
    std::array<bool, 3> is_wall;

    bool operator==(const Triangle&) const = default;
  };

  // Walls will lie between (0, 0) and this point.
  explicit EditableCdt(LatticePoint extent);
  EditableCdt(const EditableCdt&) = delete;
  EditableCdt& operator=(const EditableCdt&) = delete;
  ~EditableCdt();

  // Before and after, walls meet only at their ends.
  void replace_walls(std::span<const Segment> removed, std::span<const Segment> added);

  // Nothing where there is no such edge.
  std::optional<Triangle> left_of(const Segment& edge) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace navbench
