#include "core/navmesh/editable_cdt.hpp"

#include <algorithm>

#include "core/navmesh/cgal/bridge.hpp"

namespace navbench {
namespace {

// So that the triangles of one edit share cache lines.
std::vector<Face> in_z_order(const std::vector<Face>& faces, const std::vector<LatticePoint>& points) {
  std::vector<std::pair<LatticePoint, std::uint32_t>> order;
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    const auto [a, b, c] = faces[face].corners;
    order.emplace_back(rounded((real(points[a]) + real(points[b]) + real(points[c])) * (1.0 / 3) + Point{1, 1}), face);
  }
  std::ranges::stable_sort(order, precedes_in_z_order, [](const auto& each) { return each.first; });
  std::vector<std::uint32_t> position(faces.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) position[order[i].second] = i;
  std::vector<Face> sorted;
  for (const auto& [middle, face] : order) {
    for (std::uint32_t& twin : sorted.emplace_back(faces[face]).twins) {
      if (twin != Face::kOutside) twin = 3 * position[twin / 3] + twin % 3;
    }
  }
  return sorted;
}

}  // namespace

EditableCdt::EditableCdt(std::span<const Segment> walls, LatticePoint extent) : extent_(extent) {
  Walls numbered{{{-1, -1}, {-1, extent.y + 1}, {extent.x + 1, -1}, {extent.x + 1, extent.y + 1}}};
  std::vector<LatticePoint>& points = numbered.points;
  for (const Segment& wall : walls) points.insert(points.end(), wall.begin(), wall.end());
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  const auto position = [&](LatticePoint point) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(points, point) - points.begin());
  };
  for (const auto& [from, to] : walls) numbered.segments.push_back({position(from), position(to)});

  const std::vector<Face> faces = in_z_order(triangulate(numbered), points);
  for (std::size_t i = 0; i < faces.size(); ++i) touch(new_triangle());
  for (const TriangleId triangle : triangles_.triangles()) {
    const Face& face = faces[number(triangle)];
    const auto side = [&](std::size_t i) {
      return HalfEdge{points[face.corners[i]], static_cast<EdgeId>(face.twins[i]), face.is_wall[i] ? kConstrained : 0};
    };
    triangles_.set(triangle, {side(0), side(1), side(2)});
  }
  lay_out_hints();
}

// Crosses any edge that has the point on its far side. Between walls that can go round in a circle, so the order in
// which the edges are tried varies.
template <class IsLeft>
TriangleId EditableCdt::walk(TriangleId from, IsLeft is_left) const {
  const auto leads_on = [&](EdgeId edge) { return !is_left(triangles_.origin(edge), triangles_.tip(edge)); };
  EdgeId exit = first_edge(from);
  for (std::uint32_t dice = 1;; dice = dice * 1664525 + 1013904223) {
    if (leads_on(exit)) {
      const EdgeId entry = triangles_.twin(exit);
      exit = dice >> 31 == 0 ? next(entry) : previous(entry);
    } else if (leads_on(next(exit))) {
      exit = next(exit);
    } else if (leads_on(previous(exit))) {
      exit = previous(exit);
    } else {
      return triangle_of(exit);
    }
  }
}

TriangleId EditableCdt::locate(LatticePoint point) const {
  if (point.x > extent_.x || point.y > extent_.y) return kNo<TriangleId>;
  return walk(hints_[square_of(point)], [&](LatticePoint a, LatticePoint b) { return nudged_left_of(a, b, point); });
}

TriangleId EditableCdt::walk_to(LatticePoint point) {
  return last_ = walk(last_, [&](LatticePoint a, LatticePoint b) { return orientation(a, b, point) >= 0; });
}

void EditableCdt::lay_out_hints() {
  // An empty map gets squares too, for the walls that are to come.
  max_squares_ = std::max<std::size_t>(kSquaresPerTriangle * triangles_.triangle_count(), 256);
  shift_ = 0;
  do {
    columns_ = (extent_.x >> ++shift_) + 1;
  } while (square_of(extent_) >= max_squares_);
  hints_.resize(square_of(extent_) + 1);
  next_square_.resize(hints_.size());
  first_square_.assign(triangles_.triangle_count(), kNoSquare);
  for (std::uint32_t square = 0; square < hints_.size(); ++square) find_hint(square);
}

void EditableCdt::find_hint(std::uint32_t square) {
  const auto middle = [&](std::uint32_t position, std::int32_t limit) {
    return static_cast<std::int32_t>(std::min<std::int64_t>((2 * std::int64_t{position} + 1) << (shift_ - 1), limit));
  };
  hints_[square] = walk_to({middle(square % columns_, extent_.x), middle(square / columns_, extent_.y)});
  next_square_[square] = std::exchange(first_square_[hints_[square]], square);
}

void EditableCdt::repair_hints() {
  if (kSquaresPerTriangle * triangles_.triangle_count() > 2 * max_squares_) return lay_out_hints();
  first_square_.resize(triangles_.triangle_count(), kNoSquare);
  stale_squares_.clear();
  for (const TriangleId triangle : touched_) {
    for (std::uint32_t square = std::exchange(first_square_[triangle], kNoSquare); square != kNoSquare;
         square = next_square_[square])
      stale_squares_.push_back(square);
  }
  for (const std::uint32_t square : stale_squares_) find_hint(square);
}

EdgeId EditableCdt::edge_from(LatticePoint vertex) {
  EdgeId edge = first_edge(walk_to(vertex));
  for (int i = 0; i < 2 && triangles_.origin(edge) != vertex; ++i) edge = next(edge);
  return triangles_.origin(edge) == vertex ? edge : kNo<EdgeId>;
}

EdgeId EditableCdt::edge_towards(const Segment& segment) {
  const auto [from, to] = segment;
  EdgeId edge = edge_from(from);
  // The shorter way round, which at a point of the frame is the only one.
  while (orientation(from, triangles_.tip(edge), to) < 0) edge = next(triangles_.twin(edge));
  while (orientation(from, triangles_.origin(previous(edge)), to) >= 0) edge = triangles_.twin(previous(edge));
  return edge;
}

void EditableCdt::replace_walls(std::span<const Segment> removed, std::span<const Segment> added) {
  for (const TriangleId triangle : touched_) is_touched_[number(triangle)] = false;
  touched_.clear();
  if (removed.empty() && added.empty()) return;
  last_ = hints_[square_of((removed.empty() ? added : removed).front()[0])];
  for (const Segment& wall : removed) set_constrained(edge_towards(wall), false);
  // Before the new walls go in, as those may run through the ends of old ones.
  for (const Segment& wall : removed) {
    for (const LatticePoint end : wall) {
      const auto has_end = [&](const Segment& other) { return other[0] == end || other[1] == end; };
      // Keeping a vertex only saves time, so a long list is not searched.
      if (added.size() > 32 || std::ranges::none_of(added, has_end)) remove_vertex_if_free(end);
    }
  }
  restore_delaunay();
  for (const Segment& wall : added) {
    for (const LatticePoint end : wall) insert_vertex(end);
    insert_wall(wall);
  }
  repair_hints();
}

void EditableCdt::touch(TriangleId triangle) {
  if (is_touched_[number(triangle)]) return;
  is_touched_[number(triangle)] = true;
  touched_.push_back(triangle);
}

void EditableCdt::set_constrained(EdgeId edge, bool is_constrained) {
  for (const EdgeId half : {edge, triangles_.twin(edge)}) {
    triangles_.set_tag(half, is_constrained ? kConstrained : 0);
    touch(triangle_of(half));
  }
  if (!is_constrained) doubtful_.push_back(edge);
}

TriangleId EditableCdt::new_triangle() {
  if (spare_.empty()) {
    is_touched_.push_back(false);
    return triangles_.add();
  }
  const TriangleId triangle = spare_.back();
  spare_.pop_back();
  return triangle;
}

void EditableCdt::set(TriangleId triangle, const std::array<HalfEdge, 3>& edges) {
  triangles_.set(triangle, edges);
  touch(last_ = triangle);
  for (const EdgeId edge : edges_of(triangle)) doubtful_.push_back(edge);
}

void EditableCdt::flip(EdgeId edge) {
  const std::array pair{triangle_of(edge), triangle_of(triangles_.twin(edge))};
  triangles_.flip(edge);
  for (const TriangleId triangle : pair) {
    triangles_.set_tag(first_edge(triangle), 0);
    touch(triangle);
    doubtful_.push_back(next(first_edge(triangle)));
    doubtful_.push_back(previous(first_edge(triangle)));
  }
}

// Joins the point to each corner of its triangle, or of both if it lies on an edge.
void EditableCdt::insert_vertex(LatticePoint point) {
  if (edge_from(point) != kNo<EdgeId>) return;
  ring_.clear();
  star_.assign(1, last_);
  for (const EdgeId edge : edges_of(last_)) {
    if (orientation(triangles_.origin(edge), triangles_.tip(edge), point) > 0) {
      ring_.push_back(triangles_[edge]);
      continue;
    }
    assert(!is_constrained(edge));
    const EdgeId twin = triangles_.twin(edge);
    star_.push_back(triangle_of(twin));
    ring_.push_back(triangles_[next(twin)]);
    ring_.push_back(triangles_[previous(twin)]);
  }
  while (star_.size() < ring_.size()) star_.push_back(new_triangle());
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    const std::size_t after = (i + 1) % ring_.size();
    const std::size_t before = (i + ring_.size() - 1) % ring_.size();
    set(star_[i], {{ring_[i],
                    {ring_[after].origin, previous(first_edge(star_[after]))},
                    {point, next(first_edge(star_[before]))}}});
  }
  restore_delaunay();
}

// Fills the ring round it by cutting ears.
void EditableCdt::remove_vertex_if_free(LatticePoint vertex) {
  const EdgeId first = edge_from(vertex);
  if (first == kNo<EdgeId>) return;
  ring_.clear();
  star_.clear();
  for (EdgeId spoke = first; ring_.empty() || spoke != first; spoke = triangles_.twin(previous(spoke))) {
    if (is_constrained(spoke)) return;
    ring_.push_back(triangles_[next(spoke)]);
    star_.push_back(triangle_of(spoke));
  }
  for (int i = 0; i < 2; ++i) {
    touch(spare_.emplace_back(star_.back()));
    triangles_.erase(star_.back());
    star_.pop_back();
  }
  for (std::size_t at = 0; ring_.size() > 3; at = (at + 1) % ring_.size()) {
    const std::size_t tip = (at + 1) % ring_.size();
    const LatticePoint a = ring_[at].origin;
    const LatticePoint b = ring_[tip].origin;
    const LatticePoint c = ring_[(at + 2) % ring_.size()].origin;
    const auto is_inside = [&](const HalfEdge& other) {
      const LatticePoint point = other.origin;
      return point != a && point != b && point != c &&
             (orientation(a, b, point) | orientation(b, c, point) | orientation(c, a, point)) >= 0;
    };
    if (orientation(a, b, c) <= 0 || std::ranges::any_of(ring_, is_inside)) continue;
    set(star_.back(), {{ring_[at], ring_[tip], {c}}});
    ring_[at] = {a, previous(first_edge(star_.back()))};
    ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
    star_.pop_back();
  }
  set(star_.back(), {ring_[0], ring_[1], ring_[2]});
}

// Flips the edges that cross it, each as soon as its quadrilateral is convex (Sloan, 1993).
void EditableCdt::insert_wall(const Segment& wall) {
  const LatticePoint from = wall[0];
  const LatticePoint to = wall[1];
  const auto separates = [](LatticePoint a, LatticePoint b, LatticePoint one, LatticePoint other) {
    return (orientation(a, b, one) > 0 && orientation(a, b, other) < 0) ||
           (orientation(a, b, one) < 0 && orientation(a, b, other) > 0);
  };
  const EdgeId first = edge_towards(wall);
  if (triangles_.tip(first) == to) return set_constrained(first, true);

  for (EdgeId edge = next(first);;) {
    assert(!is_constrained(edge));
    crossing_.push_back({triangles_.origin(edge), triangles_.tip(edge)});
    const EdgeId entry = triangles_.twin(edge);
    const LatticePoint apex = triangles_.origin(previous(entry));
    if (apex == to) break;
    edge = orientation(from, to, apex) > 0 ? next(entry) : previous(entry);
  }
  for (; !crossing_.empty(); crossing_.pop_front()) {
    Segment diagonal = crossing_.front();
    const EdgeId edge = edge_towards(diagonal);
    const Segment other{triangles_.origin(previous(edge)), triangles_.origin(previous(triangles_.twin(edge)))};
    if (separates(other[0], other[1], diagonal[0], diagonal[1])) {
      doubtful_.push_back(first_edge(triangle_of(edge)));
      flip(edge);
      diagonal = other;
    }
    if (separates(from, to, diagonal[0], diagonal[1])) crossing_.push_back(diagonal);
  }
  set_constrained(edge_towards(wall), true);
  restore_delaunay();
}

// Lawson's flips. An id on the list may stand for another edge by now, but then the first is on it again.
void EditableCdt::restore_delaunay() {
  while (!doubtful_.empty()) {
    const EdgeId edge = doubtful_.back();
    doubtful_.pop_back();
    if (triangles_.twin(edge) == kNo<EdgeId> || is_constrained(edge)) continue;
    if (in_circumcircle(triangles_.origin(edge), triangles_.tip(edge), triangles_.origin(previous(edge)),
                        triangles_.origin(previous(triangles_.twin(edge)))))
      flip(edge);
  }
}

}  // namespace navbench
