// Polyanya (Cui, Harabor and Grastien, 2017). A search node is an interval of a polygon's side, and a root from which
// all of it is visible. Expanding a node projects its interval across the polygon beyond:
//
//     non-observable :   observable   : non-observable
//                     \              /
//      corner -------> o============o <------- corner
//                       \ interval /
//                           root
//
// An observable successor keeps the root. A non-observable one has an end of the interval as its new root.
//
// An interval is kept as the cone of directions from its root. Each border of a cone is the direction from one lattice
// point to another, so every side test is exact.

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "core/base/stamped.hpp"
#include "core/geometry/cone.hpp"
#include "core/navmesh/convex_planner.hpp"
#include "core/navmesh/funnel.hpp"
#include "core/navmesh/length_queue.hpp"
#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

class Polyanya final : public ConvexPlanner {
 public:
  Polyanya(World& world, const Settings& settings)
      : ConvexPlanner(world), filter_(settings.flag("filter")), best_at_root_(mesh().triangles().vertex_count()) {}

 private:
  using MeshSide = ConvexMesh::Side;

  struct Node {
    Cone interval;
    const MeshSide* exit;  // the side that the interval lies on; none where the root sees the goal
    TurnId root;
  };

  // The shortest known way to a corner, and the hands on which it has been rounded.
  struct BestAtRoot {
    double distance = kInfinity;
    bool on_left = false;
    bool on_right = false;
  };

  struct Traced {
    std::uint32_t nodes = 0;
    std::map<std::tuple<TurnId, const MeshSide*, LatticePoint>, std::uint32_t> parents;
  };

  bool connect(Place start, Place goal, const SearchClock& clock, Answer& answer) override {
    goal_ = goal;
    roots_.reset(start.point);
    best_at_root_.reset();
    nodes_.clear();
    open_.clear(distance(start.point, goal.point));
    successors_.clear();
    for (const MeshSide& side : mesh().sides_of(start.polygon)) {
      if (side.leads_towards(goal.polygon)) add_whole_side(side, FunnelChains::kStart);
    }

    SearchStatistics& statistics = answer.statistics;
    Node node = take_next(statistics);
    for (; !is_final(node); node = take_next(statistics)) {
      if (clock.expired_at(++statistics.expanded, [&] { return describe(node, statistics.expanded); })) return false;
      expand(node);
    }
    statistics.generated = nodes_.size();
    statistics.memory_bytes = bytes_of(nodes_) + roots_.bytes() + statistics.peak_open * decltype(open_)::kEntryBytes;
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
      sketch.expanded.push_back({end(node.interval.right), end(node.interval.left)});
    }
  }

  // Only a trace needs a node's parent, so it is worked out here. Nodes that have joined the open list since the last
  // expansion came from that expansion, and so did a node that never joined it.
  [[gnu::noinline]] Expansion describe(Node node, std::uint64_t step) {
    const auto id = static_cast<std::uint32_t>(step);
    const auto parent_of = [&](const Node& child) {
      const std::tuple key{child.root, child.exit, child.interval.right};
      return traced_.parents.try_emplace(key, id == 1 ? Expansion::kNoParent : id - 1).first->second;
    };
    if (id == 1) traced_ = {};
    while (traced_.nodes < nodes_.size()) parent_of(nodes_[traced_.nodes++]);

    const TurningPoint& root = roots_[node.root];
    const Point apex = real(root.point);
    return {id,
            parent_of(node),
            {apex, apex + to_interval(node, node.interval.right), apex + to_interval(node, node.interval.left)},
            root.distance,
            root.distance + h_value(node),
            mesh().lattice().scale()};
  }

  bool is_final(const Node& node) const { return node.exit == nullptr || node.exit->beyond == goal_.polygon; }

  // Intermediate pruning: an only successor is expanded at once, without the cost of its f.
  Node take_next(SearchStatistics& statistics) {
    if (successors_.size() == 1 && !is_final(successors_.front())) {
      const Node only = successors_.front();
      successors_.clear();
      return only;
    }
    for (const Node& successor : successors_) {
      const double f = roots_[successor.root].distance + h_value(successor);
      if (f == kInfinity) continue;
      open_.push(f, nodes_.add(successor));
      if (successor.exit != nullptr) __builtin_prefetch(&mesh()[successor.exit->twin]);
    }
    successors_.clear();
    statistics.note_open(open_.size());
    while (true) {
      const Node& node = nodes_[open_.pop()];
      if (!has_outdated_root(node) && !(filter_ && is_dominated(node))) return node;
    }
  }

  bool has_outdated_root(const Node& node) {
    const TurningPoint& root = roots_[node.root];
    return node.root != FunnelChains::kStart && is_longer(root.distance, best_at_root_[root.vertex].distance);
  }

  // The filter of Xin and Wang (2009): the whole interval is reached sooner from a corner at an end of its side.
  bool is_dominated(const Node& node) {
    return node.exit != nullptr && (is_nearer_by_corner(node, *node.exit, node.interval.left) ||
                                    is_nearer_by_corner(node, mesh()[node.exit->next], node.interval.right));
  }

  // The corner's lead can only shrink along the side, so the far end of the interval decides for all of it.
  bool is_nearer_by_corner(const Node& node, const MeshSide& at, LatticePoint far_border) {
    if (at.corner == kNo<VertexId>) return false;
    const double to_corner = best_at_root_[at.corner].distance;
    if (to_corner == kInfinity) return false;
    const TurningPoint& root = roots_[node.root];
    const Point far_end = to_interval(node, far_border);
    return is_longer(root.distance + norm(far_end), to_corner + distance(real(at.origin - root.point), far_end));
  }

  // Cul-de-sac pruning, extended to whole dead ends: no successor lies on a side that cannot lead to the goal.
  bool leads_on(const MeshSide* side) const { return side->leads_towards(goal_.polygon); }

  // Counter-clockwise from the entry, the polygon's sides lie right of the projected interval, in it, and left of it.
  void expand(const Node& node) {
    assert(!is_final(node));
    const MeshSide& entry = mesh()[node.exit->twin];
    const MeshSide* side = add_non_observable_on_right(node, &mesh()[entry.next]);
    side = add_observable(node, side);
    add_non_observable_on_left(node, side, entry);
  }

  LatticePoint root_to_tip(const Node& node, const MeshSide* side) const {
    return mesh().tip(*side) - roots_[node.root].point;
  }

  // Returns the side on which the right border of the interval falls.
  const MeshSide* add_non_observable_on_right(const Node& node, const MeshSide* side) {
    const LatticePoint root = roots_[node.root].point;
    const LatticePoint right = node.interval.right;
    NewRoot corner{*side, side->corner != kNo<VertexId> && cross(right, side->origin - root) == 0};
    for (; cross(right, root_to_tip(node, side)) <= 0; side = &mesh()[side->next]) {
      if (leads_on(side) && may_turn_at(corner, node.root, Side::right)) add_whole_side(*side, corner.root);
    }
    if (leads_on(side) && cross(right, side->origin - root) < 0 && may_turn_at(corner, node.root, Side::right)) {
      successors_.push_back({{side->origin - corner.at.origin, right}, side, corner.root});
    }
    return side;
  }

  // Returns the side on which the left border falls.
  const MeshSide* add_observable(const Node& node, const MeshSide* side) {
    LatticePoint from = node.interval.right;
    for (; cross(node.interval.left, root_to_tip(node, side)) < 0; side = &mesh()[side->next]) {
      if (leads_on(side)) successors_.push_back({{from, root_to_tip(node, side)}, side, node.root});
      from = root_to_tip(node, side);
    }
    if (leads_on(side)) successors_.push_back({{from, node.interval.left}, side, node.root});
    return side;
  }

  void add_non_observable_on_left(const Node& node, const MeshSide* side, const MeshSide& entry) {
    const LatticePoint left = node.interval.left;
    if (entry.corner == kNo<VertexId> || cross(left, entry.origin - roots_[node.root].point) != 0) return;
    NewRoot corner{entry, true};
    if (leads_on(side) && cross(left, root_to_tip(node, side)) > 0 && may_turn_at(corner, node.root, Side::left)) {
      successors_.push_back({{left, mesh().tip(*side) - entry.origin}, side, corner.root});
    }
    for (side = &mesh()[side->next]; side != &entry; side = &mesh()[side->next]) {
      if (leads_on(side) && may_turn_at(corner, node.root, Side::left)) add_whole_side(*side, corner.root);
    }
  }

  // The origin of a side, at an end of the interval. It becomes a root only when some successor needs it.
  struct NewRoot {
    const MeshSide& at;
    bool possible;
    TurnId root = kNo<TurnId>;
  };

  // Root-level pruning. One turn yields every way on from the corner, so of equal ways to it the first is enough.
  bool may_turn_at(NewRoot& turn, TurnId from, Side hand) {
    if (!turn.possible || turn.root != kNo<TurnId>) return turn.possible;
    const double g = roots_[from].distance + distance(roots_[from].point, turn.at.origin);
    BestAtRoot& known = best_at_root_[turn.at.corner];
    if (is_longer(known.distance, g)) known = {g};
    turn.possible =
        !is_longer(g, known.distance) && !std::exchange(hand == Side::left ? known.on_left : known.on_right, true);
    if (turn.possible) turn.root = roots_.attach(from, turn.at.origin, turn.at.corner);
    return turn.possible;
  }

  static bool is_longer(double a, double b) { return a > b * (1 + 1e-13); }

  // From a root that sees the whole side. A root on the side itself sees the whole polygon beyond.
  void add_whole_side(const MeshSide& side, TurnId root) {
    const LatticePoint apex = roots_[root].point;
    const Cone cone{side.origin - apex, mesh().tip(side) - apex};
    if (cross(cone.right, cone.left) > 0) return successors_.push_back({cone, &side, root});
    if (side.beyond == goal_.polygon) return successors_.push_back({{}, nullptr, root});
    for (SideId other = mesh()[side.twin].next; other != side.twin; other = mesh()[other].next) {
      if (mesh()[other].leads_towards(goal_.polygon)) add_whole_side(mesh()[other], root);
    }
  }

  // From the root through the interval to the goal. In the goal's polygon this is a path, or infinite.
  double h_value(const Node& node) const {
    const LatticePoint root = roots_[node.root].point;
    if (is_final(node)) {
      const auto bend = last_turn(node);
      return bend ? distance(root, *bend) + distance(*bend, goal_.point) : kInfinity;
    }
    const LatticePoint origin = node.exit->origin;
    const LatticePoint along = mesh().tip(*node.exit) - origin;
    Point target = real(goal_.point - root);
    if (const std::int64_t near_side = cross(along, goal_.point - origin); near_side > 0) {
      target = target -
               left_normal(real(along)) * (2 * static_cast<double>(near_side) / static_cast<double>(dot(along, along)));
    }
    const bool misses_right = cross(real(node.interval.right), target) < 0;
    if (!misses_right && cross(real(node.interval.left), target) <= 0) return norm(target);
    const Point end = to_interval(node, misses_right ? node.interval.right : node.interval.left);
    return norm(end) + distance(end, target);
  }

  // From the root along a ray to the interval's side.
  Point to_interval(const Node& node, LatticePoint ray) const {
    const LatticePoint along = mesh().tip(*node.exit) - node.exit->origin;
    return real(ray) * (static_cast<double>(cross(node.exit->origin - roots_[node.root].point, along)) /
                        static_cast<double>(cross(ray, along)));
  }

  // The root itself where it sees the goal; else the end of the side, if the cone reaches that.
  std::optional<LatticePoint> last_turn(const Node& node) const {
    const LatticePoint root = roots_[node.root].point;
    if (node.interval.contains(goal_.point - root)) return root;
    const bool misses_right = cross(node.interval.right, goal_.point - root) < 0;
    const LatticePoint end = misses_right ? node.exit->origin : mesh().tip(*node.exit);
    if (cross(misses_right ? node.interval.right : node.interval.left, end - root) != 0) return std::nullopt;
    return end;
  }

  void write_path(const Node& last, Path& path) const {
    path.points.push_back(real(goal_.point));
    if (const auto bend = last_turn(last); bend && *bend != roots_[last.root].point) path.points.push_back(real(*bend));
    for (TurnId root = last.root; root != kNo<TurnId>; root = roots_[root].previous) {
      path.points.push_back(real(roots_[root].point));
    }
    std::ranges::reverse(path.points);
  }

  bool filter_;
  Place goal_;
  FunnelChains roots_;
  StampedArray<VertexId, BestAtRoot> best_at_root_;
  Arena<std::uint32_t, Node> nodes_;
  std::vector<Node> successors_;
  LengthQueue<std::uint32_t> open_;
  Traced traced_;
};

}  // namespace

Algorithm polyanya_algorithm() {
  return {"polyanya",
          Model::plane,
          "Polyanya: A* over intervals on a mesh of convex polygons",
          "optimal",
          0,
          {Parameter::flag("filter", "true", "drop intervals that a known corner reaches sooner; the paper does not")},
          construct<Polyanya>};
}

}  // namespace navbench
