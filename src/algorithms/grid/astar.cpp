// A* (Hart, Nilsson and Raphael, 1968), and Dijkstra's algorithm as A* without a heuristic.

#include <cmath>

#include "base/names.hpp"
#include "search/cell_search.hpp"
#include "search/grid_planner.hpp"

namespace navbench {
namespace {

enum class Heuristic : std::uint8_t { octile, euclidean, manhattan, chebyshev, zero };
constexpr std::array<std::string_view, 5> names_of(Heuristic) {
  return {"octile", "euclidean", "manhattan", "chebyshev", "zero"};
}

Cost euclidean_cost(Cell a, Cell b) { return static_cast<Cost>(distance(a.centre(), b.centre()) * kStraightCost); }
Cost manhattan_cost(Cell a, Cell b) { return (std::abs(a.x - b.x) + std::abs(a.y - b.y)) * kStraightCost; }
Cost chebyshev_cost(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) * kStraightCost; }

// The open list orders cells by f = g + h. False where time ran out.
template <class OpenList>
bool a_star(CellLabels& labels, OpenList&& open, Cell start, Cell goal, const SearchClock& clock, Answer& answer) {
  const CellId goal_id = labels.map().id(goal);
  CellSearch search(labels, open, start, clock);
  bool has_arrived = false;
  while (const auto node = search.pop_best()) {
    has_arrived = node->id() == goal_id;
    if (has_arrived || !search.close(*node)) break;
    for (const unsigned direction : search.moves_from(*node)) {
      const CellNode next = search.successor(*node, direction);
      if (search.improves(next)) search.open(next, direction);
    }
  }
  answer.statistics = search.statistics();
  if (has_arrived) labels.append_path(start, goal, answer.path);
  return has_arrived;
}

class AStarOnQueues final : public GridPlanner {
 public:
  AStarOnQueues(World& world, Cost (*heuristic)(Cell, Cell)) : GridPlanner(world), labels_(map()), open_(heuristic) {}

 private:
  void sketch(Sketch& sketch) override { labels_.sketch(sketch); }

  bool connect(const Request& request, Answer& answer) override {
    answer.proven = true;
    return a_star(labels_, open_.towards(request.goal), request.start, request.goal, request.clock, answer);
  }

  CellLabels labels_;
  RiseQueues open_;
};

template <Cost (*kHeuristic)(Cell, Cell)>
class AStarOnHeap final : public GridPlanner {
 public:
  AStarOnHeap(World& world, double weight) : GridPlanner(world), weight_(weight), labels_(map()) {}

 private:
  void sketch(Sketch& sketch) override { labels_.sketch(sketch); }

  bool connect(const Request& request, Answer& answer) override {
    const auto estimate = [goal = request.goal, weight = weight_](OpenCell cell) {
      return static_cast<Cost>(weight * static_cast<double>(kHeuristic(cell.cell(), goal)));
    };
    answer.proven = weight_ <= 1 && kHeuristic != manhattan_cost;
    return a_star(labels_, HeapOpenList{queue_, estimate}, request.start, request.goal, request.clock, answer);
  }

  double weight_;
  CellLabels labels_;
  HeapQueue<OpenCell> queue_;
};

// A weight spoils the fixed rises of f, so it needs the heap.
std::unique_ptr<Planner> make_astar(World& world, Heuristic heuristic, double weight) {
  switch (weight == 0 ? Heuristic::zero : heuristic) {
    case Heuristic::octile:
      if (weight == 1) return std::make_unique<AStarOnQueues>(world, octile_cost);
      return std::make_unique<AStarOnHeap<octile_cost>>(world, weight);
    case Heuristic::chebyshev:
      if (weight == 1) return std::make_unique<AStarOnQueues>(world, chebyshev_cost);
      return std::make_unique<AStarOnHeap<chebyshev_cost>>(world, weight);
    case Heuristic::euclidean:
      return std::make_unique<AStarOnHeap<euclidean_cost>>(world, weight);
    case Heuristic::manhattan:
      return std::make_unique<AStarOnHeap<manhattan_cost>>(world, weight);
    case Heuristic::zero:
      break;
  }
  return std::make_unique<AStarOnQueues>(world, no_cost);
}

}  // namespace

Algorithm dijkstra_algorithm() {
  return {"dijkstra",
          Model::grid,
          "Dijkstra's algorithm, stopped at the goal",
          "optimal",
          kInfinity,
          {},
          [](World& world, const Settings&) { return make_astar(world, Heuristic::zero, 1); }};
}

Algorithm astar_algorithm() {
  constexpr auto kHeuristics = names_of(Heuristic{});
  return {"astar",
          Model::grid,
          "A*",
          "optimal, unless w is above 1 or h is manhattan",
          kInfinity,
          {{"h", "octile", "the heuristic", Parameter::Kind::choice, 0, 0, {kHeuristics.begin(), kHeuristics.end()}},
           {"w", "1", "the weight on the heuristic", Parameter::Kind::real, 0, 1e6}},
          [](World& world, const Settings& settings) {
            return make_astar(world, parse_name<Heuristic>(settings.text("h"), "heuristic"), settings.real("w"));
          }};
}

}  // namespace navbench
