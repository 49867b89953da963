#pragma once

#include <cstdint>
#include <vector>

#include "core/arena.hpp"
#include "mesh/mesh.hpp"

namespace navbench {

enum class Side : std::int8_t { left = 1, right = -1 };
inline int sign(Side side) { return static_cast<int>(side); }

// A vertex as it joins one side of a channel.
struct Post {
  LatticePoint point;
  VertexId vertex = kNo<VertexId>;
  Side side = Side::left;
};

// The vertex that replaces one end of the portal, on the way from one edge of a triangle out through another.
inline Post post_between(const Mesh& mesh, EdgeId entry, EdgeId next_entry) {
  const VertexId vertex = mesh.origin(previous(entry));
  return {mesh.point(vertex), vertex, mesh.origin(next_entry) == vertex ? Side::left : Side::right};
}

enum class BendId : std::uint32_t {};

// The end of a taut string from the start.
struct Bend {
  LatticePoint point;
  VertexId vertex;  // none at the start
  BendId previous;
  double distance;
};

// The strings to both ends of a portal. They part at the apex, each curving away from the other.
//
//                        left
//                  o------o
//   start ~~~ apex <      :  portal
//                  o------o
//                        right
struct Funnel {
  BendId apex;
  BendId left;
  BendId right;
};

// Pulls channels taut for a point. Bends are never changed, so a funnel is three ids, and the branches of a search
// share what they have in common.
class Strings {
 public:
  static constexpr BendId kStart{0};

  void reset(LatticePoint start) {
    bends_.clear();
    bends_.add({start, kNo<VertexId>, kNo<BendId>, 0});
  }

  const Bend& operator[](BendId bend) const { return bends_[bend]; }
  std::size_t bytes() const { return bytes_of(bends_); }

  // From the start to an edge that leads out of its triangle.
  Funnel open(const Mesh& mesh, EdgeId entry) {
    return {kStart, attach(kStart, mesh.origin_point(entry), mesh.origin(entry)),
            attach(kStart, mesh.tip_point(entry), mesh.tip(entry))};
  }

  void add(Funnel& funnel, const Post& post) {
    if (post.side == Side::left) {
      funnel.left =
          attach(find_tangent<1>(funnel.apex, funnel.left, funnel.right, post.point), post.point, post.vertex);
    } else {
      funnel.right =
          attach(find_tangent<-1>(funnel.apex, funnel.right, funnel.left, post.point), post.point, post.vertex);
    }
  }

  // The last bend on the way to a point that is on or beyond the portal.
  template <class AnyPoint>
  BendId last_bend(Funnel funnel, AnyPoint target) const {
    return find_tangent<1>(funnel.apex, funnel.left, funnel.right, target);
  }

  // The least length of a way through the portal to the goal, were there no walls beyond it.
  double bound(const Funnel& funnel, LatticePoint goal) const {
    const LatticePoint left = bends_[funnel.left].point;
    const LatticePoint portal = bends_[funnel.right].point - left;
    const std::int64_t beyond = cross(portal, goal - left);
    if (beyond >= 0) {
      const Bend& last = bends_[last_bend(funnel, goal)];
      return last.distance + distance(last.point, goal);
    }
    // A goal on the near side is as far from each point of the portal as its mirror image.
    const Point image = real(goal) - left_normal(real(portal)) *
                                         (2 * static_cast<double>(beyond) / static_cast<double>(dot(portal, portal)));
    const Bend& last = bends_[last_bend(funnel, image)];
    return last.distance + distance(real(last.point), image);
  }

  BendId attach(BendId previous, LatticePoint point, VertexId vertex) {
    const Bend& before = bends_[previous];
    return bends_.add({point, vertex, previous, before.distance + distance(before.point, point)});
  }

  // The bends from the start up to `last`.
  void list(BendId last, std::vector<Bend>& string) const {
    string.clear();
    for (; last != kNo<BendId>; last = bends_[last].previous) string.push_back(bends_[last]);
    std::reverse(string.begin(), string.end());
  }

 private:
  static auto turn(LatticePoint a, LatticePoint b, LatticePoint c) { return orientation(a, b, c); }
  static auto turn(LatticePoint a, LatticePoint b, Point c) { return cross(real(b - a), c - real(a)); }

  // Back from the end of a chain, to the first bend that the way to the target still wraps.
  template <int kSign, class AnyPoint>
  BendId unwrap(BendId apex, BendId bend, AnyPoint target) const {
    while (bend != apex && kSign * turn(bends_[bends_[bend].previous].point, bends_[bend].point, target) <= 0) {
      bend = bends_[bend].previous;
    }
    return bend;
  }

  // A target that wraps none of its own chain may wrap the other, and that moves the apex.
  template <int kSign, class AnyPoint>
  BendId find_tangent(BendId& apex, BendId own, BendId other, AnyPoint target) const {
    const BendId bend = unwrap<kSign>(apex, own, target);
    if (bend != apex) return bend;
    return apex = unwrap<-kSign>(apex, other, target);
  }

  Arena<BendId, Bend> bends_;
};

}  // namespace navbench
