// The shortest route along those edges of the walls' Voronoi diagram that have the clearance of the disc.

#include <algorithm>

#include "algorithms/plane/voronoi/voronoi_graph.hpp"
#include "core/base/min_heap.hpp"
#include "core/navmesh/mesh_planner.hpp"
#include "core/search/algorithm.hpp"

namespace navbench {
namespace {

class VoronoiSearch final : public Planner {
 public:
  VoronoiSearch(World& world, const Settings& settings)
      : mesh_(world.index<ConvexMesh>()),
        graph_(world.index<VoronoiGraph>()),
        widest_(settings.flag("widest")),
        searched_(mesh_.polygon_count()),
        way_to_goal_(graph_.node_count()),
        visits_(graph_.node_count()) {}

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    const ConvexMesh::Place start = mesh_.locate(query.start);
    const ConvexMesh::Place goal = mesh_.locate(query.goal);
    double clearance = mesh_.lattice().needed_width(query.radius) / 2;
    const auto from = join(start, clearance);
    const auto to = join(goal, clearance);
    if (!from || !to) return Status::invalid_endpoint;
    if (!mesh_.connected(start.polygon, goal.polygon)) return Status::no_path;
    if (from->curve == kNo<CurveId> || to->curve == kNo<CurveId>) return Status::limit;
    from_ = *from;
    to_ = *to;

    route_.clear();
    if (from_.curve != to_.curve) {
      mark_way_to_goal();
      if (widest_) clearance = std::max(clearance, find_widest(clock, answer.statistics));
      if (const Status status = find_shortest(clearance, clock, answer.statistics); status != Status::ok) return status;
    }
    answer.path.points.push_back(real(start.point));
    if (start.point != goal.point) append_route(clearance, answer.path.points);
    answer.path.points.push_back(real(goal.point));
    move_to_plane(mesh_.lattice(), answer.path);
    return Status::ok;
  }

  void sketch(Sketch& sketch) override {
    for (const NodeId node : graph_.nodes()) {
      if (visits_[node].closed) sketch.expanded.push_back({mesh_.lattice().to_plane(graph_[node].point)});
    }
  }

 private:
  using NodeId = VoronoiGraph::NodeId;
  using CurveId = VoronoiGraph::CurveId;
  using Join = VoronoiGraph::Join;

  struct Visit {
    double cost = kInfinity;
    NodeId from = kNo<NodeId>;
    CurveId by = kNo<CurveId>;
    bool closed = false;
  };

  // Floods outward to the nearest wall. Nothing where the disc does not fit.
  std::optional<Join> join(ConvexMesh::Place place, double clearance) {
    if (place.polygon == kNo<PolygonId>) return std::nullopt;
    const ConvexMesh::Side* nearest = nullptr;
    double least = kInfinity;
    searched_.clear();
    searched_.insert(place.polygon);
    polygons_.clear();
    for (polygons_.push(0, place.polygon); !polygons_.empty() && polygons_.top().key < least;) {
      for (const ConvexMesh::Side& side : mesh_.sides_of(polygons_.pop().value)) {
        if (orientation(side.origin, mesh_.tip(side), place.point) < 0) continue;
        const double gap =
            distance_to_segment({}, real(side.origin - place.point), real(mesh_.tip(side) - place.point));
        if (gap >= least) continue;
        if (side.is_wall()) {
          least = gap;
          nearest = &side;
        } else if (searched_.insert(side.beyond)) {
          polygons_.push(gap, side.beyond);
        }
      }
    }
    if (least < clearance) return std::nullopt;
    return graph_.join(place.point, *nearest, mesh_[nearest->next]);
  }

  void mark_way_to_goal() {
    way_to_goal_.clear();
    for (NodeId node : graph_[to_.curve].ends) {
      while (node != kNo<NodeId> && way_to_goal_.insert(node)) node = graph_[node].towards_loops;
    }
  }

  // The greatest clearance that some route keeps between the two joins.
  double find_widest(const SearchClock& clock, SearchStatistics& statistics) {
    const auto narrowed = [&](double cost, NodeId node, double /*length*/) {
      return std::max(cost, -graph_[node].clearance);
    };
    const double width = -search(
        -kInfinity, narrowed, [](NodeId) { return 0.0; }, clock, statistics);
    return std::min({width, from_.clearance, to_.clearance}) * (1 - 1e-9);
  }

  Status find_shortest(double clearance, const SearchClock& clock, SearchStatistics& statistics) {
    const auto lengthened = [&](double cost, NodeId node, double length) {
      return graph_[node].clearance < clearance ? kInfinity : cost + length;
    };
    const auto estimate = [&](NodeId node) { return distance(graph_[node].point, to_.point); };
    if (search(0, lengthened, estimate, clock, statistics) == kInfinity)
      return clock.expired() ? Status::limit : Status::no_path;
    for (NodeId node = last_; node != kNo<NodeId>; node = visits_[node].from) route_.push_back(node);
    std::ranges::reverse(route_);
    return Status::ok;
  }

  // Best first from one join to the other. `extend(cost, node, length)` is the cost after a step to or from the node.
  template <class Extend, class Estimate>
  double search(double no_cost, Extend extend, Estimate estimate, const SearchClock& clock, SearchStatistics& total) {
    SearchStatistics statistics;
    const auto offer = [&](NodeId node, const Visit& visit) {
      if (visit.cost >= visits_[node].cost || visits_[node].closed) return;
      visits_[node] = visit;
      open_.push(visit.cost + estimate(node), node);
      ++statistics.generated;
    };
    const auto length_to = [&](const Join& join, NodeId node) {
      return Bisector(graph_[join.curve].sites).length(join.point, graph_[node].point);
    };
    visits_.reset();
    open_.clear();
    for (const NodeId end : graph_[from_.curve].ends)
      offer(end, {extend(no_cost, end, length_to(from_, end)), kNo<NodeId>, from_.curve});

    double best = kInfinity;
    while (!open_.empty() && open_.top().key < best) {
      statistics.note_open(open_.size());
      const NodeId node = open_.pop().value;
      if (std::exchange(visits_[node].closed, true)) continue;
      const double cost = visits_[node].cost;
      const auto describe = [&] {
        return Expansion{number(node), number(visits_[node].from), {graph_[node].point},
                         cost,         cost + estimate(node),      mesh_.lattice().scale()};
      };
      if (clock.expired_at(++statistics.expanded, describe)) return kInfinity;
      for (const VoronoiGraph::Link& link : graph_.links(node)) {
        if (link.curve == to_.curve && extend(cost, node, length_to(to_, node)) < best) {
          best = extend(cost, node, length_to(to_, node));
          last_ = node;
        }
        if (graph_[link.to].towards_loops == node && !way_to_goal_.contains(link.to)) continue;
        offer(link.to, {extend(cost, link.to, link.length), node, link.curve});
      }
    }
    statistics.memory_bytes =
        statistics.generated * decltype(visits_)::kSlotBytes + statistics.peak_open * sizeof(decltype(open_)::Entry);
    total.add_search(statistics);
    return best;
  }

  void append_route(double clearance, std::vector<Point>& points) {
    points.push_back(from_.point);
    for (const NodeId node : route_) {
      Bisector(graph_[visits_[node].by].sites).append_chords(points.back(), graph_[node].point, clearance, points);
    }
    Bisector(graph_[to_.curve].sites).append_chords(points.back(), to_.point, clearance, points);
  }

  const ConvexMesh& mesh_;
  const VoronoiGraph& graph_;
  bool widest_;

  StampedSet<PolygonId> searched_;
  MinHeap<double, PolygonId> polygons_;
  Join from_{};
  Join to_{};
  StampedSet<NodeId> way_to_goal_;
  StampedArray<NodeId, Visit> visits_;
  MinHeap<double, NodeId> open_;
  NodeId last_ = kNo<NodeId>;
  std::vector<NodeId> route_;
};

}  // namespace

Algorithm voronoi_algorithm() {
  return {"voronoi",
          Model::plane,
          "A* on the Voronoi diagram of the walls, for a path that keeps away from them",
          "the shortest route on the diagram",
          kInfinity,
          {Parameter::flag("widest", "false", "first raise the radius to the most that still leaves a route")},
          construct<VoronoiSearch>};
}

}  // namespace navbench
