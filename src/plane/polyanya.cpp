// Polyanya (Cui, Harabor and Grastien, 2017): A* over intervals of polygon sides, each seen from a root.
//
// An interval is kept as the cone of directions from its root. Each border of a cone is the direction from one lattice
// point to another, so every side test is exact.

#include <algorithm>
#include <vector>

#include "core/min_heap.hpp"
#include "core/stamped.hpp"
#include "mesh/cone.hpp"
#include "mesh/convex_planner.hpp"
#include "mesh/funnel.hpp"
#include "world/algorithm.hpp"

namespace navbench {
namespace {

class Polyanya final : public ConvexPlanner {
 public:
  Polyanya(World& world, const Settings& /*settings*/)
      : ConvexPlanner(world), turns_(mesh().triangles().vertex_count()) {}

 private:
  using MeshSide = ConvexMesh::Side;

  struct Node {
    Cone cone;
    const MeshSide* exit;  // the side that the interval lies on; none where the root sees the goal
    BendId root;
  };

  // The shortest known way to a corner, and the hands on which it has been rounded.
  struct Turns {
    double distance = kInfinity;
    bool on_left = false;
    bool on_right = false;
  };

  bool connect(Place start, Place goal, const Stopwatch& watch, Answer& answer) override {
    goal_ = goal;
    roots_.reset(start.point);
    turns_.reset();
    nodes_.clear();
    open_.clear();
    successors_.clear();
    for (const MeshSide& side : mesh().sides_of(start.polygon)) {
      if (side.leads_towards(goal.polygon)) look_across(side, Strings::kStart);
    }

    Effort& effort = answer.effort;
    Node node = take_next(effort);
    for (; !is_final(node); node = take_next(effort)) {
      if (watch.expired_at(++effort.expanded, [&] { return describe(node); })) return false;
      expand(node);
    }
    effort.generated = nodes_.size();
    effort.memory_bytes = bytes_of(nodes_) + roots_.bytes() + effort.peak_open * sizeof(decltype(open_)::Entry);
    write_path(node, answer.path);
    return true;
  }

  // The intervals that were put on the open list.
  void sketch(Sketch& sketch) override {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      if (node.exit == nullptr) continue;
      const auto end = [&](LatticePoint ray) {
        return mesh().lattice().to_plane(real(roots_[node.root].point) + to_interval(node, ray));
      };
      sketch.expanded.push_back({end(node.cone.right), end(node.cone.left)});
    }
  }

  // A node keeps no parent, so it goes by the polygon that it enters.
  Expansion describe(const Node& node) const {
    const Bend& root = roots_[node.root];
    const Point eye = real(root.point);
    return {number(node.exit->beyond),
            number(mesh()[node.exit->twin].beyond),
            {eye, eye + to_interval(node, node.cone.right), eye + to_interval(node, node.cone.left)},
            root.distance,
            root.distance + estimate(node),
            mesh().lattice().scale()};
  }

  bool is_final(const Node& node) const { return node.exit == nullptr || node.exit->beyond == goal_.polygon; }

  // An only successor is followed at once, without the cost of its f.
  Node take_next(Effort& effort) {
    if (successors_.size() == 1 && !is_final(successors_.front())) {
      const Node only = successors_.front();
      successors_.clear();
      return only;
    }
    for (const Node& successor : successors_) {
      const double f = roots_[successor.root].distance + estimate(successor);
      if (f == kInfinity) continue;
      open_.push(f, nodes_.add(successor));
    }
    successors_.clear();
    effort.note_open(open_.size());
    while (true) {
      const Node& node = nodes_[open_.pop().value];
      const Bend& root = roots_[node.root];
      if (node.root == Strings::kStart || !is_longer(root.distance, turns_[root.vertex].distance)) return node;
    }
  }

  // Counter-clockwise from the entry, the polygon's sides lie right of the cone, then in it, then left of it. Those
  // outside are reached by turning, if the interval ends at a corner there.
  void expand(const Node& node) {
    const MeshSide& entry = mesh()[node.exit->twin];
    const LatticePoint root = roots_[node.root].point;
    const auto [right, left] = node.cone;
    const auto to_tip = [&](const MeshSide* side) { return mesh().tip(*side) - root; };
    const auto is_useful = [&](const MeshSide* side) { return side->leads_towards(goal_.polygon); };

    const MeshSide* side = &mesh()[entry.next];
    Turn turn{*side, side->corner != kNo<VertexId> && cross(right, side->origin - root) == 0};
    for (; cross(right, to_tip(side)) <= 0; side = &mesh()[side->next]) {
      if (is_useful(side) && may_take(turn, node.root, Side::right)) look_across(*side, turn.root);
    }
    if (is_useful(side) && cross(right, side->origin - root) < 0 && may_take(turn, node.root, Side::right)) {
      successors_.push_back({{side->origin - turn.at.origin, right}, side, turn.root});
    }

    LatticePoint from = right;
    for (; cross(left, to_tip(side)) < 0; side = &mesh()[side->next]) {
      if (is_useful(side)) successors_.push_back({{from, to_tip(side)}, side, node.root});
      from = to_tip(side);
    }
    if (is_useful(side)) successors_.push_back({{from, left}, side, node.root});

    if (entry.corner == kNo<VertexId> || cross(left, entry.origin - root) != 0) return;
    Turn left_turn{entry, true};
    if (is_useful(side) && cross(left, to_tip(side)) > 0 && may_take(left_turn, node.root, Side::left)) {
      successors_.push_back({{left, mesh().tip(*side) - entry.origin}, side, left_turn.root});
    }
    for (side = &mesh()[side->next]; side != &entry; side = &mesh()[side->next]) {
      if (is_useful(side) && may_take(left_turn, node.root, Side::left)) look_across(*side, left_turn.root);
    }
  }

  // A turn round the origin of a side. It becomes a root only when some side needs it.
  struct Turn {
    const MeshSide& at;
    bool possible;
    BendId root = kNo<BendId>;
  };

  // One turn yields every way on from the corner, so of equal ways to it the first is enough.
  bool may_take(Turn& turn, BendId from, Side hand) {
    if (!turn.possible || turn.root != kNo<BendId>) return turn.possible;
    const double g = roots_[from].distance + distance(roots_[from].point, turn.at.origin);
    Turns& known = turns_[turn.at.corner];
    if (is_longer(known.distance, g)) known = {g};
    turn.possible =
        !is_longer(g, known.distance) && !std::exchange(hand == Side::left ? known.on_left : known.on_right, true);
    if (turn.possible) turn.root = roots_.attach(from, turn.at.origin, turn.at.corner);
    return turn.possible;
  }

  static bool is_longer(double a, double b) { return a > b * (1 + 1e-13); }

  // From a root that sees the whole side. A root on the side itself sees the whole polygon beyond.
  void look_across(const MeshSide& side, BendId root) {
    const LatticePoint eye = roots_[root].point;
    const Cone cone{side.origin - eye, mesh().tip(side) - eye};
    if (cross(cone.right, cone.left) > 0) return successors_.push_back({cone, &side, root});
    if (side.beyond == goal_.polygon) return successors_.push_back({{}, nullptr, root});
    for (SideId other = mesh()[side.twin].next; other != side.twin; other = mesh()[other].next) {
      if (mesh()[other].leads_towards(goal_.polygon)) look_across(mesh()[other], root);
    }
  }

  // From the root through the interval to the goal. In the goal's polygon this is a path, or infinite.
  double estimate(const Node& node) const {
    const LatticePoint root = roots_[node.root].point;
    if (is_final(node)) {
      const auto bend = last_bend(node);
      return bend ? distance(root, *bend) + distance(*bend, goal_.point) : kInfinity;
    }
    const LatticePoint origin = node.exit->origin;
    const LatticePoint along = mesh().tip(*node.exit) - origin;
    Point target = real(goal_.point - root);
    if (const std::int64_t near_side = cross(along, goal_.point - origin); near_side > 0) {
      target = target -
               left_normal(real(along)) * (2 * static_cast<double>(near_side) / static_cast<double>(dot(along, along)));
    }
    const bool misses_right = cross(real(node.cone.right), target) < 0;
    if (!misses_right && cross(real(node.cone.left), target) <= 0) return norm(target);
    const Point end = to_interval(node, misses_right ? node.cone.right : node.cone.left);
    return norm(end) + distance(end, target);
  }

  // From the root along a ray to the interval's side.
  Point to_interval(const Node& node, LatticePoint ray) const {
    const LatticePoint along = mesh().tip(*node.exit) - node.exit->origin;
    return real(ray) * (static_cast<double>(cross(node.exit->origin - roots_[node.root].point, along)) /
                        static_cast<double>(cross(ray, along)));
  }

  // The root itself where it sees the goal; else the end of the side, if the cone reaches that.
  std::optional<LatticePoint> last_bend(const Node& node) const {
    const LatticePoint root = roots_[node.root].point;
    if (node.cone.contains(goal_.point - root)) return root;
    const bool misses_right = cross(node.cone.right, goal_.point - root) < 0;
    const LatticePoint end = misses_right ? node.exit->origin : mesh().tip(*node.exit);
    if (cross(misses_right ? node.cone.right : node.cone.left, end - root) != 0) return std::nullopt;
    return end;
  }

  void write_path(const Node& last, Path& path) const {
    path.points.push_back(real(goal_.point));
    if (const auto bend = last_bend(last); bend && *bend != roots_[last.root].point) path.points.push_back(real(*bend));
    for (BendId root = last.root; root != kNo<BendId>; root = roots_[root].previous) {
      path.points.push_back(real(roots_[root].point));
    }
    std::ranges::reverse(path.points);
  }

  Place goal_;
  Strings roots_;
  StampedArray<VertexId, Turns> turns_;
  Arena<std::uint32_t, Node> nodes_;
  std::vector<Node> successors_;
  MinHeap<double, std::uint32_t> open_;
};

}  // namespace

Algorithm polyanya_algorithm() {
  return {"polyanya", Model::plane,       "Polyanya: A* over intervals on a mesh of convex polygons", "optimal", 0,
          {},         construct<Polyanya>};
}

}  // namespace navbench
