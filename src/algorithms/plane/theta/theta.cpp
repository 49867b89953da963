// Theta* (Nash, Daniel, Koenig and Felner, 2007) and Lazy Theta* (Nash, Koenig and Tovey, 2010), on cell centres.

#include <algorithm>
#include <bit>

#include "algorithms/plane/theta/line_of_sight.hpp"
#include "base/min_heap.hpp"
#include "base/stamped.hpp"
#include "search/grid_planner.hpp"
#include "search/octile.hpp"
#include "search/packed_cell.hpp"

namespace navbench {
namespace {

class ThetaStar final : public GridPlanner {
 public:
  ThetaStar(World& world, const Settings& settings)
      : GridPlanner(world),
        sight_(world.index<LineOfSight>()),
        lazy_(settings.flag("lazy")),
        nodes_(map().id_count()) {}

 private:
  struct Node {
    double g = kInfinity;
    PackedCell parent;
    bool closed = false;
  };

  void sketch(Sketch& sketch) override {
    sketch.expanded = cell_runs(map(), [&](Cell cell) { return node(cell).closed; });
  }

  bool connect(const Request& request, Answer& answer) override {
    request_ = &request;
    SearchStatistics& statistics = answer.statistics;
    nodes_.reset();
    open_.clear();
    offer(request.start, request.start, 0, statistics);
    while (true) {
      statistics.note_open(open_.size());
      const Cell cell = open_.pop().value.cell();
      if (node(cell).closed) continue;
      if (lazy_ && !sees(node(cell).parent.cell(), cell)) adopt_best_neighbour(cell);
      if (cell == request.goal) break;
      if (request.clock.expired_at(++statistics.expanded, [&] { return describe(cell); })) return false;
      expand(cell, statistics);
    }
    statistics.memory_bytes =
        statistics.generated * decltype(nodes_)::kSlotBytes + statistics.peak_open * sizeof(decltype(open_)::Entry);

    answer.path.points.push_back(request.query.goal);
    for (Cell cell = request.goal; cell != request.start;) {
      cell = node(cell).parent.cell();
      answer.path.points.push_back(point_of(cell));
    }
    std::ranges::reverse(answer.path.points);
    return true;
  }

  Expansion describe(Cell cell) {
    const CellId parent = cell == request_->start ? kNo<CellId> : map().id(node(cell).parent.cell());
    return {number(map().id(cell)),
            number(parent),
            {point_of(cell)},
            node(cell).g,
            node(cell).g + distance(point_of(cell), request_->query.goal)};
  }

  void expand(Cell cell, SearchStatistics& statistics) {
    node(cell).closed = true;
    const double g = node(cell).g;
    const Cell parent = node(cell).parent.cell();
    const double parent_g = node(parent).g;
    for (unsigned moves = map().moves(map().id(cell)); moves != 0; moves &= moves - 1) {
      const Cell next = cell.stepped(std::countr_zero(moves));
      const Node& known = node(next);
      if (known.closed || (known.parent.cell() == parent && known.g < kInfinity)) continue;
      // The way through this cell is no shorter than the shortcut, so a shortcut that gains nothing needs no test.
      const double shortcut = parent_g + distance(point_of(parent), point_of(next));
      if (shortcut >= known.g) continue;
      if (lazy_ || sees(parent, next)) {
        offer(next, parent, shortcut, statistics);
      } else if (const double stepped = g + distance(point_of(cell), point_of(next)); stepped < known.g) {
        offer(next, cell, stepped, statistics);
      }
    }
  }

  // Lazy Theta* took the line of sight on trust, and was wrong.
  void adopt_best_neighbour(Cell cell) {
    Node best;
    for (unsigned moves = map().moves(map().id(cell)); moves != 0; moves &= moves - 1) {
      const Cell other = cell.stepped(std::countr_zero(moves));
      if (!node(other).closed) continue;
      const double g = node(other).g + distance(point_of(other), point_of(cell));
      if (g < best.g) best = {g, PackedCell::of(other)};
    }
    node(cell) = best;
  }

  void offer(Cell cell, Cell parent, double g, SearchStatistics& statistics) {
    node(cell) = {g, PackedCell::of(parent)};
    open_.push(g + distance(point_of(cell), request_->query.goal), PackedCell::of(cell));
    ++statistics.generated;
  }

  Node& node(Cell cell) { return nodes_[map().id(cell)]; }
  bool sees(Cell from, Cell to) const { return sight_.is_clear(point_of(from), point_of(to)); }

  // The ends stand in for the centres of their cells.
  Point point_of(Cell cell) const {
    return cell == request_->start  ? request_->query.start
           : cell == request_->goal ? request_->query.goal
                                    : cell.centre();
  }

  const LineOfSight& sight_;
  bool lazy_;
  const Request* request_ = nullptr;
  StampedArray<CellId, Node> nodes_;
  MinHeap<double, PackedCell> open_;
};

}  // namespace

Algorithm theta_algorithm() {
  return {"theta",
          Model::plane,
          "Theta*: A* on cells, with shortcuts along lines of sight",
          "near-optimal",
          0,
          {Parameter::flag("lazy", "false", "test a line of sight only on expansion: Lazy Theta*")},
          construct<ThetaStar>,
          /*needs_cells=*/true};
}

}  // namespace navbench
