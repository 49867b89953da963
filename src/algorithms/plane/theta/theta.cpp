// Theta* (Nash, Daniel, Koenig and Felner, 2007) and Lazy Theta* (Nash, Koenig and Tovey, 2010).

#include <algorithm>

#include "algorithms/plane/theta/centre_vertices.hpp"
#include "algorithms/plane/theta/corner_vertices.hpp"
#include "core/base/min_heap.hpp"
#include "core/base/stamped.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

template <class Vertices>
class ThetaStar final : public GridPlanner {
 public:
  ThetaStar(World& world, const Settings& settings)
      : GridPlanner(world), vertices_(world), lazy_(settings.flag("lazy")), nodes_(vertices_.id_count()) {}

 private:
  using Vertex = typename Vertices::Vertex;

  struct Node {
    double g = kInfinity;
    Vertex parent{};
    bool closed = false;
  };

  void sketch(Sketch& sketch) override {
    sketch.expanded =
        cell_runs(map(), [&](Cell cell) { return map().walkable(cell) && node(vertices_.in(cell)).closed; });
  }

  bool connect(const Request& request, Answer& answer) override {
    SearchStatistics& statistics = answer.statistics;
    vertices_.set_ends(request.query, request.start, request.goal);
    goal_point_ = request.query.goal;
    nodes_.reset();
    open_.clear();
    offer(vertices_.start(), vertices_.start(), 0, statistics);
    while (true) {
      statistics.note_open(open_.size());
      const Vertex vertex = open_.pop().value;
      if (node(vertex).closed) continue;
      if (lazy_ && !vertices_.sees(node(vertex).parent, vertex)) adopt_best_neighbour(vertex);
      if (vertex == vertices_.goal()) break;
      if (request.clock.expired_at(++statistics.expanded, [&] { return describe(vertex); })) return false;
      expand(vertex, statistics);
    }
    statistics.memory_bytes = statistics.generated * decltype(nodes_)::kSlotBytes +
                              statistics.peak_open * sizeof(typename decltype(open_)::Entry);

    answer.path.points.push_back(goal_point_);
    for (Vertex vertex = vertices_.goal(); vertex != vertices_.start();) {
      vertex = node(vertex).parent;
      answer.path.points.push_back(vertices_.point(vertex));
    }
    std::ranges::reverse(answer.path.points);
    return true;
  }

  Expansion describe(Vertex vertex) {
    const Node& known = node(vertex);
    return {number(vertices_.id(vertex)),
            vertex == vertices_.start() ? Expansion::kNoParent : number(vertices_.id(known.parent)),
            {vertices_.point(vertex)},
            known.g,
            known.g + distance(vertices_.point(vertex), goal_point_)};
  }

  void expand(Vertex vertex, SearchStatistics& statistics) {
    node(vertex).closed = true;
    const double g = node(vertex).g;
    const Vertex parent = node(vertex).parent;
    const double parent_g = node(parent).g;
    const Point parent_point = vertices_.point(parent);
    vertices_.for_each_neighbour(vertex, [&](Vertex next) {
      const Node& known = node(next);
      if (known.closed || (known.parent == parent && known.g < kInfinity)) return;
      // The way through this vertex is no shorter than the shortcut, so a shortcut that gains nothing needs no test.
      const double shortcut = parent_g + distance(parent_point, vertices_.point(next));
      if (shortcut >= known.g) return;
      if (lazy_ || vertices_.sees(parent, next)) {
        offer(next, parent, shortcut, statistics);
      } else if (const double stepped = g + length(vertex, next); stepped < known.g) {
        offer(next, vertex, stepped, statistics);
      }
    });
  }

  // Lazy Theta* took the line of sight on trust, and was wrong.
  void adopt_best_neighbour(Vertex vertex) {
    Node best;
    vertices_.for_each_neighbour(vertex, [&](Vertex other) {
      if (!node(other).closed) return;
      const double g = node(other).g + length(other, vertex);
      if (g < best.g) best = {g, other};
    });
    assert(best.g < kInfinity);
    node(vertex) = best;
  }

  void offer(Vertex vertex, Vertex parent, double g, SearchStatistics& statistics) {
    node(vertex) = {g, parent};
    open_.push(g + distance(vertices_.point(vertex), goal_point_), vertex);
    ++statistics.generated;
  }

  Node& node(Vertex vertex) { return nodes_[vertices_.id(vertex)]; }
  double length(Vertex from, Vertex to) const { return distance(vertices_.point(from), vertices_.point(to)); }

  Vertices vertices_;
  bool lazy_;
  Point goal_point_;
  StampedArray<typename Vertices::Id, Node> nodes_;
  MinHeap<double, Vertex> open_;
};

std::unique_ptr<Planner> make_theta(World& world, const Settings& settings) {
  return settings.text("vertices") == "corners" ? construct<ThetaStar<CornerVertices>>(world, settings)
                                                : construct<ThetaStar<CentreVertices>>(world, settings);
}

}  // namespace

Algorithm theta_algorithm() {
  return {"theta",
          Model::plane,
          "Theta*: A* on cells, with shortcuts along lines of sight",
          "near-optimal",
          0,
          {Parameter::flag("lazy", "false", "test a line of sight only on expansion: Lazy Theta*"),
           {"vertices",
            "corners",
            "where in the cells a path may turn; centers gives longer paths",
            Parameter::Kind::choice,
            0,
            0,
            {"centers", "corners"}}},
          make_theta,
          /*needs_cells=*/true};
}

}  // namespace navbench
