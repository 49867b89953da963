// Hierarchical Path-Finding A* (Botea, Müller and Schaeffer, 2004).

#include "algorithms/grid/hpa/cluster_search.hpp"
#include "algorithms/grid/hpa/smoothing.hpp"
#include "core/base/names.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

template <template <class, class> class Queue>
class HierarchicalAStar final : public GridPlanner {
 public:
  HierarchicalAStar(World& world, const Settings& settings)
      : GridPlanner(world),
        graph_(world.index<ClusterGraph>(settings.count("cluster"), settings.count("levels"))),
        search_(graph_),
        smoother_(world, parse_name<Smoothing>(settings.text("smooth"), "smooth")) {}

 private:
  using Node = typename ClusterSearch<Queue>::Node;

  // An edge that starts where the path has got to.
  struct Edge {
    Cell to;
    double cost;
    int level;
  };

  bool connect(const Request& request, Answer& answer) override {
    if (!search_abstract_path(request, answer.statistics)) return false;
    path_.assign(1, request.start);
    while (!unrefined_.empty()) {
      const Edge edge = unrefined_.back();
      unrefined_.pop_back();
      refine(edge, answer.statistics);
    }
    smoother_.smooth(path_);
    for (const Cell cell : path_) answer.path.points.push_back(cell.centre());
    if (path_.size() == 1) answer.path.points.push_back(request.goal.centre());
    return true;
  }

  // The paper inserts the two ends into each level before it searches. This finds a path of the same cost with one
  // search, which takes each cell on the highest level whose cluster holds neither end.
  bool search_abstract_path(const Request& request, SearchStatistics& statistics) {
    const Cell start = request.start;
    const Cell goal = request.goal;
    const Octile<double> bound = graph_.runs().costs().bound();
    bool has_expired = false;
    expanded_.clear();
    search_.run(
        start, INT32_MAX,
        [&](Cell cell) {
          return std::min(
              {graph_.common_level(cell, start) - 1, graph_.common_level(cell, goal) - 1, graph_.level_count()});
        },
        [&](Cell cell) { return bound(cell, goal); },
        [&](Cell cell, const Node& node) {
          expanded_.push_back(cell);
          has_expired = request.clock.expired_at(expanded_.size(), [&] { return describe(cell, node, goal); });
          return has_expired || cell == goal;
        });
    statistics.add_search(search_.statistics());
    unrefined_.clear();
    if (!has_expired) push_edges(start, goal);
    return !has_expired;
  }

  // Walks the edge, or replaces it with those of the level below.
  void refine(const Edge& edge, SearchStatistics& statistics) {
    const Cell from = path_.back();
    if (edge.level == 0) return path_.push_back(edge.to);
    if (const auto way = graph_.runs().between(from, edge.to); way && way->cost <= edge.cost) {
      path_.insert(path_.end(), {way->bend, edge.to});
      return;
    }
    const Octile<double> bound = graph_.runs().costs().bound();
    search_.run(
        from, edge.level, [&](Cell) { return edge.level - 1; }, [&](Cell cell) { return bound(cell, edge.to); },
        [&](Cell cell, const Node&) { return cell == edge.to; });
    statistics.add_search(search_.statistics());
    push_edges(from, edge.to);
  }

  // Those that the last search found, so that the first is on top.
  void push_edges(Cell from, Cell to) {
    while (to != from) {
      const Node node = search_[to];
      assert(node.is_closed);
      unrefined_.push_back({to, node.g - search_[node.parent.cell()].g, node.edge_level});
      to = node.parent.cell();
    }
  }

  Expansion describe(Cell cell, const Node& node, Cell goal) const {
    const StepCosts& costs = graph_.runs().costs();
    return {number(map().id(cell)),
            node.parent.cell() == cell ? Expansion::kNoParent : number(map().id(node.parent.cell())),
            {cell.centre()},
            costs.to_user(node.g),
            costs.to_user(node.g + costs.bound()(cell, goal))};
  }

  void sketch(Sketch& sketch) override {
    for (const Cell cell : expanded_) sketch.expanded.push_back({cell.centre()});
  }

  const ClusterGraph& graph_;
  ClusterSearch<Queue> search_;
  Smoother smoother_;
  std::vector<Cell> expanded_;
  std::vector<Edge> unrefined_;
  std::vector<Cell> path_;
};

std::unique_ptr<Planner> make_hpa(World& world, const Settings& settings) {
  return uses_heap(settings) ? construct<HierarchicalAStar<BinaryHeap>>(world, settings)
                             : construct<HierarchicalAStar<CalendarQueue>>(world, settings);
}

}  // namespace

Algorithm hpa_algorithm() {
  return Algorithm{"hpa",
                   Model::grid,
                   "HPA*: A* between the entrances of square clusters, refined and smoothed",
                   "near-optimal",
                   kInfinity,
                   {{"cluster", "10", "the side of a cluster, in cells", Parameter::Kind::integer, 2, 64},
                    {"levels", "2", "levels of clusters; each doubles their side", Parameter::Kind::integer, 1, 5},
                    Parameter::choice<Smoothing>(
                        "smooth", "join the path's bends, cast rays from its cells as the paper does, or neither"),
                    queue_parameter()},
                   make_hpa}
      .taking(Rules::all);
}

}  // namespace navbench
