// The exact shortest path of a disc: A* on the tangent graph. It shares neither widths nor funnels with the triangle
// searches, so each is a check on the other.

#include <algorithm>

#include "algorithms/plane/tangent/tangent_graph.hpp"
#include "core/base/arena.hpp"
#include "core/base/min_heap.hpp"
#include "core/navmesh/mesh_planner.hpp"
#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

class TangentSearch {
 public:
  TangentSearch(const ConvexMesh& mesh, const TangentGraph& graph)
      : mesh_(mesh),
        graph_(graph),
        from_start_(mesh),
        from_goal_(mesh),
        departed_(graph.departure_count()),
        nearest_(graph.arc_count()) {}

  // Leaves the path in lattice units.
  Status run(const Query& query, const SearchClock& clock, Answer& answer) {
    const ConvexMesh::Place start = mesh_.locate(query.start);
    const ConvexMesh::Place goal = mesh_.locate(query.goal);
    if (!fits(start) || !fits(goal)) return Status::invalid_endpoint;
    if (!mesh_.connected(start.polygon, goal.polygon)) return Status::no_path;
    start_ = {real(start.point), 0};
    goal_ = {real(goal.point), 0};
    radius_ = query.radius * mesh_.lattice().scale();
    nodes_.clear();
    if (start.point == goal.point || (from_start_.look_from(start, goal) && is_clear(from_start_, start_, goal_))) {
      answer.path.points = {start_.centre, goal_.centre};
      return Status::ok;
    }
    from_goal_.look_from(goal);
    return search(clock, answer);
  }

  void sketch(Sketch& sketch) const {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      if (!nodes_[static_cast<NodeId>(i)].is_expanded) continue;
      for (Point& point : sketch.expanded.emplace_back(describe(static_cast<NodeId>(i)).figure))
        point = mesh_.lattice().to_plane(point);
    }
  }

 private:
  using Spot = TangentGraph::Spot;
  enum class NodeId : std::uint32_t {};

  // An arrival on an arc.
  struct Node {
    Spot spot;
    double g;
    NodeId parent;
    bool is_expanded = false;
  };
  struct Departed {
    double g = kInfinity;
  };
  struct Nearest {
    double g = kInfinity;
    double angle = 0;  // counter-clockwise
  };

  bool fits(ConvexMesh::Place place) {
    return place.polygon != kNo<PolygonId> && from_start_.walls_within(place, graph_.radius()).empty();
  }

  bool is_clear(const Visibility& sight, const Circle& from, const Circle& to) const {
    const auto [heading, length] = tangent_between(from, to);
    return !sight.has_corner_beside(from.touched_at(heading), heading, length, graph_.reach());
  }

  Circle circle_of(const Node& node) const {
    return graph_.circle(graph_.corner_of(node.spot.track), TangentGraph::hand_of(node.spot.track));
  }

  Expansion describe(NodeId id) const {
    const Node& node = nodes_[id];
    const Circle from = node.parent == kNo<NodeId> ? start_ : circle_of(nodes_[node.parent]);
    const Point heading = tangent_between(from, circle_of(node)).heading;
    const Point arrival = circle_of(node).touched_at(heading);
    return {number(id),
            number(node.parent),
            {from.touched_at(heading), arrival},
            node.g,
            node.g + distance(arrival, goal_.centre),
            mesh_.lattice().scale()};
  }

  Status search(const SearchClock& clock, Answer& answer) {
    SearchStatistics& statistics = answer.statistics;
    departed_.reset();
    nearest_.reset();
    open_.clear();
    best_length_ = kInfinity;
    leave_start();
    while (!open_.empty() && open_.top().key < best_length_) {
      statistics.note_open(open_.size());
      const NodeId id = open_.pop().value;
      Node& node = nodes_[id];
      // Most tangents from the start are never popped, so they are tested only now.
      if (node.parent == kNo<NodeId> && !is_clear(from_start_, start_, circle_of(node))) continue;
      if (is_dominated(node.spot, node.g)) continue;
      if (clock.expired_at(++statistics.expanded, [&] { return describe(id); })) return Status::limit;
      node.is_expanded = true;
      try_goal(id);
      expand(id);
    }
    statistics.generated = nodes_.size();
    statistics.memory_bytes = bytes_of(nodes_) + statistics.peak_open * sizeof(decltype(open_)::Entry);
    if (best_length_ == kInfinity) return Status::no_path;
    write_path(answer.path);
    return Status::ok;
  }

  void leave_start() {
    for (const VertexId corner : from_start_.corners()) {
      for (const int hand : {1, -1}) {
        const Circle circle = graph_.circle(corner, hand);
        const auto [heading, length] = tangent_between(start_, circle);
        if (const auto spot = graph_.touch(corner, hand, heading))
          offer({*spot, length, kNo<NodeId>}, circle.touched_at(heading));
      }
    }
  }

  // A departure that an earlier arrival has taken more cheaply is followed only by more of the same.
  void expand(NodeId id) {
    const Node node = nodes_[id];
    for (std::uint32_t i = node.spot.next_departure; i < graph_.end_of_departures(node.spot.track); ++i) {
      const TangentGraph::Departure& departure = graph_.departure(i);
      const double g = node.g + graph_.radius() * (departure.angle - node.spot.angle) + departure.length;
      if (g >= departed_[i].g * (1 - 1e-13)) break;
      departed_[i].g = g;
      if (!is_dominated(departure.arrival, g)) offer({departure.arrival, g, id}, departure.arrival_point);
    }
  }

  void offer(const Node& node, Point at) {
    const bool leads_on = node.spot.next_departure < graph_.end_of_departures(node.spot.track);
    if (leads_on || from_goal_.sees(graph_.corner_of(node.spot.track)))
      open_.push(node.g + distance(at, goal_.centre), nodes_.add(node));
  }

  // By a way to anywhere on the same arc, and along it in either direction. Notes the way otherwise.
  bool is_dominated(const Spot& spot, double g) {
    const double angle = TangentGraph::hand_of(spot.track) * spot.angle;
    Nearest& nearest = nearest_[number(spot.track) / 2];
    if (g < nearest.g) nearest = {g, angle};
    return g * (1 - 1e-12) >
           nearest.g + graph_.radius() * (std::abs(angle - nearest.angle) + 100 * TangentGraph::kSameAngle);
  }

  void try_goal(NodeId id) {
    const Node& node = nodes_[id];
    const VertexId corner = graph_.corner_of(node.spot.track);
    if (!from_goal_.sees(corner)) return;
    const auto [heading, length] = tangent_between(circle_of(node), goal_);
    const auto leaves = graph_.touch(corner, TangentGraph::hand_of(node.spot.track), heading);
    if (!leaves || leaves->track != node.spot.track || leaves->angle < node.spot.angle - TangentGraph::kSameAngle)
      return;
    const double total = node.g + graph_.radius() * (leaves->angle - node.spot.angle) + length;
    if (total >= best_length_ || !is_clear(from_goal_, circle_of(node), goal_)) return;
    best_length_ = total;
    best_last_ = id;
  }

  // The path keeps the full radius from the corners that it rounds. That only lengthens each arc.
  void write_path(Path& path) {
    circles_.assign(1, goal_);
    for (NodeId id = best_last_; id != kNo<NodeId>; id = nodes_[id].parent)
      circles_.push_back({circle_of(nodes_[id]).centre, TangentGraph::hand_of(nodes_[id].spot.track) * radius_});
    circles_.push_back(start_);
    std::ranges::reverse(circles_);
    path.points.push_back(start_.centre);
    for (std::size_t i = 1; i + 1 < circles_.size(); ++i) {
      if (graph_.radius() == 0) {
        path.points.push_back(circles_[i].centre);
      } else {
        append_arc(path, circles_[i], tangent_between(circles_[i - 1], circles_[i]).heading,
                   tangent_between(circles_[i], circles_[i + 1]).heading);
      }
    }
    path.points.push_back(goal_.centre);
  }

  const ConvexMesh& mesh_;
  const TangentGraph& graph_;
  Visibility from_start_;
  Visibility from_goal_;
  double radius_ = 0;
  Circle start_;
  Circle goal_;
  Arena<NodeId, Node> nodes_;
  MinHeap<double, NodeId> open_;
  StampedArray<std::uint32_t, Departed> departed_;
  StampedArray<std::uint32_t, Nearest> nearest_;  // by arc
  double best_length_ = kInfinity;
  NodeId best_last_ = kNo<NodeId>;
  std::vector<Circle> circles_;
};

class TangentPlanner final : public Planner {
 public:
  TangentPlanner(World& world, const Settings& /*settings*/) : world_(world), mesh_(world.index<ConvexMesh>()) {}

  void prepare(double radius) override { search_.emplace(mesh_, world_.index<TangentGraph>(radius)); }
  void sketch(Sketch& sketch) override { search_->sketch(sketch); }

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    const Status status = search_->run(query, clock, answer);
    answer.proven = status == Status::ok;
    move_to_plane(mesh_.lattice(), answer.path);
    return status;
  }

 private:
  World& world_;
  const ConvexMesh& mesh_;
  std::optional<TangentSearch> search_;
};

}  // namespace

Algorithm tangent_algorithm() {
  return {"tangent",
          Model::plane,
          "A* over the tangents and arcs round corners",
          "optimal",
          kInfinity,
          {},
          construct<TangentPlanner>};
}

}  // namespace navbench
