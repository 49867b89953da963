#pragma once

#include <deque>

#include "core/geometry/linked_triangles.hpp"
#include "core/world/walls.hpp"

namespace navbench {

// A constrained Delaunay triangulation of a whole rectangle, obstacles included, in which walls come and go (Kallmann,
// Bieri and Thalmann, 2003). Its vertices are the ends of the walls, and four points round them all.
//
// CGAL builds it, but the edits are its own, since CGAL does not say which triangles one has changed. Finding that out
// took as long as all the rest of an update.
class EditableCdt {
 public:
  using Segment = std::array<LatticePoint, 2>;

  // The walls lie between (0, 0) and the extent, as all later ones will. Every triangle counts as touched.
  EditableCdt(std::span<const Segment> walls, LatticePoint extent);

  // Some ids are spare, and their triangles erased.
  const LinkedTriangles& triangles() const { return triangles_; }
  bool is_constrained(EdgeId edge) const { return triangles_[edge].tag == kConstrained; }

  // The triangle that holds the point after its nudge, and none outside the extent.
  TriangleId locate(LatticePoint point) const;

  // Before and after, walls meet only at their ends.
  void replace_walls(std::span<const Segment> removed, std::span<const Segment> added);

  // Those that the last call changed or erased, each once. The owner may add to them.
  const std::vector<TriangleId>& touched() const { return touched_; }
  void touch(TriangleId triangle);

  std::size_t bytes() const { return bytes_of(triangles_.half_edges(), hints_, first_square_, next_square_); }

 private:
  using HalfEdge = LinkedTriangles::HalfEdge;
  static constexpr std::uint32_t kConstrained = 1;
  static constexpr std::size_t kSquaresPerTriangle = 2;  // at most; more make queries faster, and edits slower
  static constexpr std::uint32_t kNoSquare = UINT32_MAX;

  template <class IsLeft>
  TriangleId walk(TriangleId from, IsLeft is_left) const;
  std::size_t square_of(LatticePoint point) const {
    return (point.y >> shift_) * std::size_t{columns_} + (point.x >> shift_);
  }
  void lay_out_hints();
  void find_hint(std::uint32_t square);
  void repair_hints();
  // A triangle that holds the point, if only on its border.
  TriangleId walk_to(LatticePoint point);
  EdgeId edge_from(LatticePoint vertex);
  // The edge from the first point that leads to the second, or whose triangle the way there crosses.
  EdgeId edge_towards(const Segment& segment);

  void set_constrained(EdgeId edge, bool is_constrained);
  TriangleId new_triangle();
  void set(TriangleId triangle, const std::array<HalfEdge, 3>& edges);
  void flip(EdgeId edge);
  void insert_vertex(LatticePoint point);
  void remove_vertex_if_free(LatticePoint vertex);
  void insert_wall(const Segment& wall);
  void restore_delaunay();

  LinkedTriangles triangles_;
  std::vector<TriangleId> spare_;
  LatticePoint extent_;

  // A walk starts from the hint of its square, which is the triangle at the square's middle.
  int shift_ = 0;
  std::uint32_t columns_ = 0;
  std::size_t max_squares_ = 0;
  std::vector<TriangleId> hints_;
  IdVector<TriangleId, std::uint32_t> first_square_;  // of a list of those that have it as their hint
  std::vector<std::uint32_t> next_square_;
  TriangleId last_{};  // where the last walk of an edit ended; never erased

  std::vector<TriangleId> touched_;
  std::vector<bool> is_touched_;
  std::vector<std::uint32_t> stale_squares_;
  std::vector<EdgeId> doubtful_;  // may not be Delaunay
  std::vector<HalfEdge> ring_;
  std::vector<TriangleId> star_;
  std::deque<Segment> crossing_;
};

}  // namespace navbench
