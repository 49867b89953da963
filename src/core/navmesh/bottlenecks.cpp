#include "core/navmesh/bottlenecks.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace navbench {
namespace {

struct Foot {
  VertexId wall_origin;
  std::int64_t along;
  LatticePoint point;
  TrueFeet::Foot exact;
  bool is_shifted;
};

Point foot_on_wall(LatticePoint from, LatticePoint a, LatticePoint b) {
  const double share = static_cast<double>(dot(from - a, b - a)) / static_cast<double>(dot(b - a, b - a));
  return real(a) + real(b - a) * share;
}

// A vertex behind the wall bends no path.
LatticePoint round_behind_wall(Point point, LatticePoint a, LatticePoint b) {
  const LatticePoint foot = rounded(point);
  if (orientation(a, b, foot) <= 0) return foot;
  if (std::abs(b.x - a.x) >= std::abs(b.y - a.y)) return {foot.x, foot.y + (b.x > a.x ? -1 : 1)};
  return {foot.x + (b.y > a.y ? 1 : -1), foot.y};
}

class FootFinder {
 public:
  explicit FootFinder(const Mesh& mesh) : mesh_(mesh) {}

  std::vector<Foot> find_all() {
    for (const EdgeId edge : mesh_.edges()) {
      if (mesh_.is_corner(mesh_.origin(edge))) probe(mesh_.origin_point(edge), next(edge));
    }
    return std::move(feet_);
  }

 private:
  // A diameter from the corner can cross the edge only if the angles at both its ends are acute; else one end would
  // be inside the circle.
  void probe(LatticePoint corner, EdgeId edge) {
    const LatticePoint a = mesh_.origin_point(edge);
    const LatticePoint b = mesh_.tip_point(edge);
    if (dot(corner - a, b - a) <= 0 || dot(corner - b, a - b) <= 0 || orientation(a, b, corner) <= 0) return;
    if (mesh_.is_wall(edge)) {
      const Point exact = foot_on_wall(corner, a, b);
      const LatticePoint foot = round_behind_wall(exact, a, b);
      const auto in_circle = [&](LatticePoint point) { return dot(real(corner - point), exact - real(point)) < 0; };
      if (std::ranges::any_of(passed_, in_circle)) return;
      const bool is_shifted = orientation(a, b, foot) != 0 || dot(corner - foot, b - a) != 0;
      feet_.push_back({mesh_.origin(edge), dot(foot - a, b - a), foot, {exact, a, b}, is_shifted});
      return;
    }
    passed_.insert(passed_.end(), {a, b});
    probe(corner, next(mesh_.twin(edge)));
    probe(corner, previous(mesh_.twin(edge)));
    passed_.resize(passed_.size() - 2);
  }

  const Mesh& mesh_;
  std::vector<LatticePoint> passed_;
  std::vector<Foot> feet_;
};

}  // namespace

TrueFeet add_bottleneck_edges(Mesh& mesh) {
  std::vector<Foot> feet = FootFinder(mesh).find_all();
  // From the far end of each wall backward, so that the piece to split always leaves the same vertex.
  std::ranges::sort(feet, std::greater(), [](const Foot& foot) {
    return std::tuple(foot.wall_origin, foot.along, foot.point.x, foot.point.y);
  });
  const std::size_t first_vertex = mesh.vertex_count();
  std::vector<TrueFeet::Foot> added;
  for (const Foot& foot : feet) {
    const EdgeId wall = mesh.wall_out(foot.wall_origin);
    const LatticePoint apex = mesh.origin_point(previous(wall));
    const bool splits_cleanly = orientation(mesh.origin_point(wall), foot.point, apex) > 0 &&
                                orientation(foot.point, mesh.tip_point(wall), apex) > 0;
    if (!splits_cleanly) continue;
    mesh.split_wall(wall, foot.point);
    added.push_back(foot.exact);
  }
  return std::ranges::any_of(feet, &Foot::is_shifted) ? TrueFeet(first_vertex, std::move(added)) : TrueFeet();
}

}  // namespace navbench
