#include "io/maps/faces.hpp"

#include <numeric>
#include <span>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/world/segment_grid.hpp"

namespace navbench {
namespace {

class FaceJoiner {
 public:
  FaceJoiner(Faces faces, const Notify& notify) : mesh_(std::move(faces)), notify_(notify) {
    Point most{-INFINITY, -INFINITY};
    for (const std::uint32_t corner : mesh_.corners) {
      least_ = {std::min(least_.x, place(corner).x), std::min(least_.y, place(corner).y)};
      most = {std::max(most.x, place(corner).x), std::max(most.y, place(corner).y)};
    }
    const double extent = std::max(most.x - least_.x, most.y - least_.y);
    if (!(extent > 1e-12)) fail_empty();
    scale_ = 1e9 / extent;
    // Engines compute in single precision.
    reach_ = std::min(3 * mesh_.rounding + 2e-7 * std::max(norm(least_), norm(most)), 1e-4 * extent);
    min_rise_ = std::max(100 * reach_, 1e-4 * extent);
  }

  PolygonMap run() {
    list_edges();
    cancel_shared_edges();
    if (edges_.empty()) fail_empty();
    weld_vertices();
    split_at_junctions();
    cancel_shared_edges();
    refuse_upper_floors();
    PolygonMap map{mesh_.file, PolygonMap::Rule::area};
    for (const Edge& edge : edges_) map.walls.push_back({edge.from.place, edge.to.place});
    return map;
  }

 private:
  using Vertex = Faces::Vertex;

  // With its face on the left.
  struct Edge {
    Vertex from;
    Vertex to;
    std::size_t line;

    double height_at(Point point) const {
      const Point along = to.place - from.place;
      return std::lerp(from.height, to.height, dot(point - from.place, along) / dot(along, along));
    }
  };

  static std::pair<double, double> order_of(Point point) { return {point.x, point.y}; }
  Point place(std::uint32_t vertex) const { return mesh_.vertices[vertex].place; }
  std::span<std::uint32_t> corners_of(const Faces::Face& face) { return {&mesh_.corners[face.first], face.size}; }

  [[noreturn]] void fail_empty() const {
    throw InputError(mesh_.file, 1,
                     "no face covers any ground; export the mesh with y upward, so that x and z are its plane");
  }

  void list_edges() {
    for (const Faces::Face& face : mesh_.faces) {
      const std::span corners = corners_of(face);
      double area = 0;
      for (std::size_t i = 2; i < corners.size(); ++i)
        area += cross(place(corners[i - 1]) - place(corners[0]), place(corners[i]) - place(corners[0]));
      if (area < 0) std::ranges::reverse(corners);
      for (std::size_t i = 0; area != 0 && i < corners.size(); ++i)
        edges_.push_back({mesh_.vertices[corners[i]], mesh_.vertices[corners[(i + 1) % corners.size()]], face.line});
    }
  }

  void cancel_shared_edges() {
    const auto is_forward = [](const Edge& edge) { return order_of(edge.from.place) < order_of(edge.to.place); };
    const auto track = [&](const Edge& edge) {
      return is_forward(edge) ? std::pair(order_of(edge.from.place), order_of(edge.to.place))
                              : std::pair(order_of(edge.to.place), order_of(edge.from.place));
    };
    std::ranges::sort(edges_, {}, track);
    std::vector<Edge> kept;
    for (const Edge& edge : edges_) {
      if (edge.from.place == edge.to.place) continue;
      if (kept.empty() || kept.back().from.place != edge.to.place || kept.back().to.place != edge.from.place) {
        kept.push_back(edge);
        continue;
      }
      const double rise = std::abs(kept.back().to.height - edge.from.height);
      if (rise > min_rise_ && !std::exchange(has_step_, true)) {
        notify_(
            fmt::format("{}:{}: faces meet at ({}, {}) with a step of {:.3g}; heights are ignored, so it can be walked",
                        mesh_.file.string(), edge.line, edge.from.place.x, edge.from.place.y, rise));
      }
      kept.pop_back();
    }
    edges_ = std::move(kept);
  }

  SegmentGrid index_edges() const {
    Walls walls;
    for (const Edge& edge : edges_) {
      const auto first = static_cast<std::uint32_t>(walls.points.size());
      for (const Point end : {edge.from.place, edge.to.place}) walls.points.push_back(rounded((end - least_) * scale_));
      walls.segments.push_back({first, first + 1});
    }
    return SegmentGrid(walls);
  }

  std::vector<std::uint32_t> near(const SegmentGrid& grid, Point from, Point to, double reach) const {
    return grid.near((from - least_) * scale_, (to - least_) * scale_, reach * scale_);
  }

  // Each end moves to the least of the ends that are within reach of it.
  void weld_vertices() {
    const SegmentGrid grid = index_edges();
    std::vector<Edge> welded = edges_;
    for (Edge& edge : welded) {
      for (Point* const end : {&edge.from.place, &edge.to.place}) {
        const Point own = *end;
        for (const std::uint32_t i : near(grid, own, own, reach_)) {
          const Point other = edges_[i].from.place;
          if (distance(own, other) <= reach_ && order_of(other) < order_of(*end)) *end = other;
        }
      }
    }
    edges_ = std::move(welded);
  }

  // Rounding leaves the vertex of a T-junction beside the edge that it lay on, with a sliver between.
  void split_at_junctions() {
    const SegmentGrid grid = index_edges();
    std::vector<Edge> pieces;
    for (const Edge& edge : edges_) {
      const Point from = edge.from.place;
      const Point to = edge.to.place;
      std::vector<Point> stops;
      for (const std::uint32_t i : near(grid, from, to, reach_)) {
        const Point stop = edges_[i].from.place;
        if (dot(stop - from, to - from) > 0 && dot(stop - to, from - to) > 0 &&
            distance_to_segment(stop, from, to) <= reach_)
          stops.push_back(stop);
      }
      std::ranges::sort(stops, {}, [&](Point stop) { return dot(stop - from, to - from); });
      Vertex last = edge.from;
      for (const Point stop : stops) {
        const Vertex next{stop, edge.height_at(stop)};
        pieces.push_back({std::exchange(last, next), next, edge.line});
      }
      pieces.push_back({last, edge.to, edge.line});
    }
    edges_ = std::move(pieces);
  }

  // Where two floors overlap, the border of one runs over a face of the other.
  void refuse_upper_floors() {
    const SegmentGrid grid = index_edges();
    for (const Faces::Face& face : mesh_.faces) {
      const std::span corners = corners_of(face);
      for (std::size_t i = 2; i < corners.size(); ++i) {
        std::array triangle{mesh_.vertices[corners[0]], mesh_.vertices[corners[i - 1]], mesh_.vertices[corners[i]]};
        const auto side = [&](int from) { return distance(triangle[from].place, triangle[(from + 1) % 3].place); };
        const std::array sides{side(0), side(1), side(2)};
        std::rotate(triangle.begin(), triangle.begin() + (std::ranges::max_element(sides) - sides.begin()),
                    triangle.end());
        const auto [a, b, c] = triangle;
        const double area = cross(b.place - a.place, c.place - a.place);
        if (area <= 0) continue;
        for (const std::uint32_t edge : near(grid, a.place, b.place, area / side(0) + 4 * reach_)) {
          const std::optional<Point> point = point_inside(triangle, edges_[edge]);
          if (!point) continue;
          const double height = (a.height * cross(b.place - *point, c.place - *point) +
                                 b.height * cross(c.place - *point, a.place - *point) +
                                 c.height * cross(a.place - *point, b.place - *point)) /
                                area;
          const double other = edges_[edge].height_at(*point);
          if (std::abs(height - other) <= min_rise_ || edges_[edge].line == face.line || !contains(corners, *point))
            continue;
          throw InputError(mesh_.file, face.line,
                           fmt::format("one floor lies above another at x {:.5g}, z {:.5g}, with the heights {:.5g} "
                                       "here and {:.5g} in line {}; "
                                       "export one floor at a time, with y upward",
                                       point->x, point->y, height, other, edges_[edge].line));
        }
      }
    }
  }

  // The middle of that part of the edge which, moved a little into its own face, lies well inside the triangle.
  std::optional<Point> point_inside(const std::array<Vertex, 3>& triangle, const Edge& edge) const {
    const Point along = edge.to.place - edge.from.place;
    const Point from = edge.from.place + left_normal(along) * (4 * reach_ / norm(along));
    double first = 8 * reach_ / norm(along);
    double last = 1 - first;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point side = triangle[(i + 1) % 3].place - triangle[i].place;
      const double depth = cross(side, from - triangle[i].place) - 2 * reach_ * norm(side);
      const double slope = cross(side, along);
      if (slope > 0) first = std::max(first, -depth / slope);
      if (slope < 0) last = std::min(last, -depth / slope);
      if (slope == 0 && depth < 0) return std::nullopt;
    }
    return first < last ? std::optional(from + along * std::midpoint(first, last)) : std::nullopt;
  }

  // The triangles of a face that is not convex reach outside it.
  bool contains(std::span<const std::uint32_t> corners, Point point) const {
    bool is_inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point from = place(corners[i]);
      const Point to = place(corners[(i + 1) % corners.size()]);
      if ((from.y <= point.y) != (to.y <= point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
        is_inside = !is_inside;
    }
    return is_inside;
  }

  Faces mesh_;
  const Notify& notify_;
  Point least_{INFINITY, INFINITY};
  double scale_;
  double reach_;     // within which two points are one
  double min_rise_;  // above which two heights differ
  std::vector<Edge> edges_;
  bool has_step_ = false;
};

}  // namespace

PolygonMap covered_area(Faces faces, const Notify& notify) { return FaceJoiner(std::move(faces), notify).run(); }

}  // namespace navbench
