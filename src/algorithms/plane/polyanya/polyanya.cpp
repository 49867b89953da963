// Polyanya on a mesh without links: A* over the intervals of interval_search.hpp, towards one goal.

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "algorithms/plane/polyanya/interval_search.hpp"
#include "algorithms/plane/polyanya/mesh_landmarks.hpp"
#include "core/navmesh/convex_planner.hpp"
#include "core/navmesh/editable_convex_mesh.hpp"
#include "core/navmesh/length_queue.hpp"
#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

// Landmarks are measured on a mesh without spare ids, and are built again after each edit.
const ConvexMesh& mesh_for_polyanya(World& world, const Settings& settings) {
  if (world.expects_edits() && !settings.flag("landmarks")) return world.index<EditableConvexMesh>();
  return world.index<ConvexMesh>();
}

class Polyanya final : public ConvexPlanner, IntervalSearch<Polyanya> {
 public:
  Polyanya(World& world, const Settings& settings)
      : ConvexPlanner(mesh_for_polyanya(world, settings)), IntervalSearch(mesh(), settings.flag("filter")) {
    if (const MeshLandmarks* const landmarks = MeshLandmarks::chosen_by(world, settings))
      landmark_bound_.emplace(*landmarks);
  }

 private:
  friend IntervalSearch;

  struct Traced {
    std::uint32_t nodes = 0;
    std::map<std::tuple<TurnId, const MeshSide*, LatticePoint>, std::uint32_t> parents;
  };

  bool connect(Place start, Place goal, const SearchClock& clock, Answer& answer) override {
    goal_ = goal;
    goal_in_order_ = mesh().in_order(goal.polygon);
    nodes_.clear();
    open_.clear(std::max(distance(start.point, goal.point), landmark_bound_ ? aim_landmarks(start) : 0));
    begin_at(start.point);
    add_all_sides(start.polygon, FunnelChains::kStart);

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

  // Returns their bound at the start.
  double aim_landmarks(Place start) {
    landmark_bound_->aim_at(goal_.point);
    for (const MeshSide& side : mesh().sides_of(goal_.polygon))
      landmark_bound_->add_neighbour(mesh().origin_of(side), side.origin);
    const MeshSide& side = mesh().sides_of(start.polygon).front();
    return landmark_bound_->from(mesh().origin_of(side)) - distance(start.point, side.origin);
  }

  // The intervals that were put on the open list.
  void sketch(Sketch& sketch) override {
    for (const Node& node : nodes_) {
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
      if (!is_pruned(node)) return node;
    }
  }

  // Cul-de-sac pruning, extended to whole dead ends: no successor lies on a side that cannot lead to the goal.
  bool leads_on(const MeshSide& side) const { return side.leads_towards(goal_in_order_); }

  bool ends_beyond(const MeshSide& side, TurnId root) {
    if (side.beyond == goal_.polygon) successors_.push_back({{}, nullptr, root});
    return side.beyond == goal_.polygon;
  }

  // In the goal's polygon this is a path, or infinite. Inlined, which measured 1% faster.
  [[gnu::always_inline]] double h_value(const Node& node) const {
    if (!is_final(node)) {
      const double straight = bound_through(node, goal_.point);
      return landmark_bound_ ? std::max(straight, bound_by_landmarks(node)) : straight;
    }
    const auto bend = last_turn(node, goal_.point);
    return bend ? distance(roots_[node.root].point, *bend) + distance(*bend, goal_.point) : kInfinity;
  }

  // Not inlined, or a search without landmarks would take longer.
  [[gnu::noinline]] double bound_by_landmarks(const Node& node) const {
    const MeshSide& after = mesh()[node.exit->next];
    const LatticePoint origin = node.exit->origin - roots_[node.root].point;
    const LatticePoint along = after.origin - node.exit->origin;
    const auto share_at = [&](LatticePoint ray) {
      return static_cast<double>(cross(origin, ray)) / static_cast<double>(cross(ray, along));
    };
    const double by_interval =
        landmark_bound_->through(real(origin), real(along), mesh().origin_of(*node.exit), mesh().origin_of(after),
                                 share_at(node.interval.right), share_at(node.interval.left));
    return std::max(by_interval, landmark_bound_->from(roots_[node.root].vertex));
  }

  void write_path(const Node& last, Path& path) const {
    path.points.push_back(real(goal_.point));
    if (const auto bend = last_turn(last, goal_.point); bend && *bend != roots_[last.root].point)
      path.points.push_back(real(*bend));
    for (TurnId root = last.root; root != kNo<TurnId>; root = roots_[root].previous) {
      path.points.push_back(real(roots_[root].point));
    }
    std::ranges::reverse(path.points);
  }

  Place goal_;
  PolygonId goal_in_order_{};
  Arena<std::uint32_t, Node> nodes_;
  LengthQueue<std::uint32_t> open_;
  std::optional<LandmarkBound> landmark_bound_;
  Traced traced_;
};

}  // namespace

Algorithm polyanya_algorithm() {
  const auto make = [](World& world, const Settings& settings) {
    if (world.layers() == Layers::links && settings.flag("landmarks"))
      throw Unsupported("landmarks know nothing of links");
    return world.layers() == Layers::links ? make_polyanya_with_links(world, settings)
                                           : construct<Polyanya>(world, settings);
  };
  return Algorithm{
      "polyanya",
      Model::plane,
      "Polyanya: A* over intervals on a mesh of convex polygons",
      "optimal",
      0,
      {Parameter::flag("filter", "true", "drop intervals that a known corner reaches sooner; the paper does not"),
       MeshLandmarks::parameter()},
      make}
      .on_surfaces(Layers::links);
}

}  // namespace navbench
