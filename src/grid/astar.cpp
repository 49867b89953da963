#include <cmath>

#include "core/names.hpp"
#include "grid/cell_search.hpp"
#include "grid/grid_planner.hpp"

namespace navbench {
namespace {

enum class Heuristic : std::uint8_t { octile, euclidean, manhattan, chebyshev, zero };
constexpr std::array<std::string_view, 5> names_of(Heuristic) {
  return {"octile", "euclidean", "manhattan", "chebyshev", "zero"};
}

// With the Chebyshev heuristic, h changes by a whole straight step or not at all.
using ChebyshevQueues = RiseQueues<kDiagonalCost - kStraightCost, kStraightCost, kDiagonalCost, 2 * kStraightCost,
                                   kDiagonalCost + kStraightCost>;

class AStar final : public GridPlanner {
 public:
  AStar(World& world, Heuristic heuristic, double weight)
      : GridPlanner(world), heuristic_(weight == 0 ? Heuristic::zero : heuristic), weight_(weight), labels_(map()) {}

 private:
  bool connect(const Request& request, Answer& answer) override {
    const Cell goal = request.goal;
    answer.proven = heuristic_ == Heuristic::zero || (weight_ <= 1 && heuristic_ != Heuristic::manhattan);
    switch (heuristic_) {
      case Heuristic::octile:
        return weigh(request, answer, octile_queues_, [goal](Cell cell, CellId) { return octile_cost(cell, goal); });
      case Heuristic::euclidean:
        return weigh(request, answer, heap_, [goal](Cell cell, CellId) {
          return static_cast<Cost>(distance(cell.centre(), goal.centre()) * kStraightCost);
        });
      case Heuristic::manhattan:
        return weigh(request, answer, heap_, [goal](Cell cell, CellId) {
          return (std::abs(cell.x - goal.x) + std::abs(cell.y - goal.y)) * kStraightCost;
        });
      case Heuristic::chebyshev:
        return weigh(request, answer, chebyshev_queues_, [goal](Cell cell, CellId) {
          return std::max(std::abs(cell.x - goal.x), std::abs(cell.y - goal.y)) * kStraightCost;
        });
      case Heuristic::zero:
        break;
    }
    return search(request, answer, dijkstra_queues_, [](Cell, CellId) { return Cost{0}; });
  }

  // A weight spoils the fixed rises of f, so it needs the heap.
  template <class OpenList, class Estimate>
  bool weigh(const Request& request, Answer& answer, OpenList& unweighted_list, Estimate estimate) {
    if (weight_ == 1) return search(request, answer, unweighted_list, estimate);
    return search(request, answer, heap_, [estimate, weight = weight_](Cell cell, CellId id) {
      return static_cast<Cost>(weight * static_cast<double>(estimate(cell, id)));
    });
  }

  template <class OpenList, class Estimate>
  bool search(const Request& request, Answer& answer, OpenList& open, Estimate estimate) {
    const ReachCell<Estimate> problem{map().id(request.goal), estimate};
    if (!search_cells(map(), request.start, problem, labels_, open, request.watch, answer.effort)) return false;
    labels_.append_path(request.start, request.goal, answer.path);
    return true;
  }

  Heuristic heuristic_;
  double weight_;
  CellLabels labels_;
  OctileQueues octile_queues_;
  ChebyshevQueues chebyshev_queues_;
  DijkstraQueues dijkstra_queues_;
  HeapQueue<OpenCell> heap_;
};

}  // namespace

Algorithm dijkstra_algorithm() {
  return {"dijkstra",
          Model::grid,
          "Dijkstra's algorithm, stopped at the goal",
          "optimal",
          kRadiusOfOneCell,
          {},
          [](World& world, const Settings&) -> std::unique_ptr<Planner> {
            return std::make_unique<AStar>(world, Heuristic::zero, 1);
          }};
}

Algorithm astar_algorithm() {
  constexpr auto kHeuristics = names_of(Heuristic{});
  return {"astar",
          Model::grid,
          "A*",
          "optimal, unless w is above 1 or h is manhattan",
          kRadiusOfOneCell,
          {{"h", "octile", "the heuristic", Parameter::Kind::choice, 0, 0, {kHeuristics.begin(), kHeuristics.end()}},
           {"w", "1", "the weight on the heuristic", Parameter::Kind::real, 0, 1e6}},
          [](World& world, const Settings& settings) -> std::unique_ptr<Planner> {
            return std::make_unique<AStar>(world, parse_name<Heuristic>(settings.text("h"), "heuristic"),
                                           settings.real("w"));
          }};
}

}  // namespace navbench
