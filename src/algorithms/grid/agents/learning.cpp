// LSS-LRTA* (Koenig and Sun, 2009) and RTAA* (Koenig and Likhachev, 2006). Each call expands a fixed number of cells
// with A*, raises their heuristic values, and hands over the way to the best cell of the frontier. The two differ in
// how they raise the values.

#include "algorithms/grid/agents/step_prices.hpp"
#include "core/base/stamped.hpp"
#include "core/search/agent.hpp"
#include "core/search/cell_search.hpp"

namespace navbench {
namespace {

enum class Learning : std::uint8_t { by_dijkstra, by_best_f };

template <class Labels, Learning kLearning>
class LearningAgent final : public Agent {
  using Prices = StepPrices<Labels>;
  using Number = typename Prices::Number;

  struct Expanded {
    OpenCell cell;
    Number g;
  };

 public:
  LearningAgent(World& world, const Settings& settings)
      : Agent(world, settings.count("steps")),
        lookahead_(settings.count("lookahead")),
        prices_(world),
        labels_(world),
        h_(map().id_count()),
        generated_(map().id_count()) {}

  void begin_walk(const Request& request) override {
    goal_ = request.goal;
    generated_.clear();
  }

  bool plan_piece(const Request& request, Piece& piece, Answer& answer) override {
    const std::optional<Expanded> best = look_ahead(request, answer.statistics);
    if (!best) return false;
    add_way(labels_, request.start, best->cell.cell(), piece);
    if constexpr (kLearning == Learning::by_dijkstra) {
      learn_by_dijkstra();
    } else {
      const Number best_f = best->g + h_[best->cell.id()];
      for (const auto [cell, g] : expanded_) h_[cell.id()] = best_f - g;
    }
    return true;
  }

 private:
  void sketch(Sketch& sketch) override {
    sketch.expanded = cell_runs(map(), [&](Cell cell) { return generated_.contains(map().id(cell)); });
  }

  Number h(OpenCell cell) {
    if (generated_.insert(cell.id())) h_[cell.id()] = prices_.estimate(cell.cell(), goal_);
    return h_[cell.id()];
  }

  // Returns the open cell with the least f, or nothing where time ran out.
  [[gnu::flatten]] std::optional<Expanded> look_ahead(const Request& request, SearchStatistics& total) {
    PriorityList open{open_, [this](Number g, OpenCell cell) { return g + h(cell); }};
    CellSearch search(labels_, open, request.start, request.clock);
    const CellId goal = map().id(goal_);
    std::optional<Expanded> best;
    expanded_.clear();
    while (search.pop_best()) {
      const auto node = search.best();
      if (node.id() == goal || expanded_.size() == lookahead_) best = {node.place, node.g()};
      if (best || !search.close(node)) break;
      expanded_.push_back({node.place, node.g()});
      for (const unsigned direction : search.moves_from(node)) {
        const auto next = search.successor(node, direction);
        if (search.improves(next)) search.open(next, direction);
      }
    }
    total.add_search(search.statistics());
    return best;
  }

  // Gives each expanded cell the cost of its best way out over the frontier. One sweep, from the last cell expanded to
  // the first, settles most of them, and Dijkstra's algorithm starts only where that left a value too high. The
  // heuristic is consistent, so no value outside the expanded cells can fall.
  [[gnu::flatten]] void learn_by_dijkstra() {
    constexpr Number kNotSwept = Prices::kUnreachable;
    for (const Expanded& each : expanded_) h_[each.cell.id()] = kNotSwept;
    pending_.clear();
    for (auto each = expanded_.rbegin(); each != expanded_.rend(); ++each) {
      const CellId cell = each->cell.id();
      Number least = kNotSwept / 2;
      Number lowers_below = 0;  // a value that is less would lower a neighbour's
      for (const unsigned direction : Directions(map().moves(cell))) {
        const Number other = h_[map().neighbour(cell, direction)];
        least = std::min(least, other + prices_.leaving(cell, direction));
        lowers_below = std::max(lowers_below, other == kNotSwept ? 0 : other - prices_.entering(cell, direction));
      }
      h_[cell] = least;
      if (least < lowers_below) pending_.push(least, cell);
    }
    while (!pending_.empty()) {
      const auto [value, cell] = pending_.pop();
      if (value > h_[cell]) continue;
      for (const unsigned direction : Directions(map().moves(cell))) {
        const CellId before = map().neighbour(cell, direction);
        if (const Number by_cell = value + prices_.entering(cell, direction); by_cell < h_[before])
          pending_.push(h_[before] = by_cell, before);
      }
    }
  }

  std::size_t lookahead_;
  Prices prices_;
  Labels labels_;
  IdVector<CellId, Number> h_;
  StampedSet<CellId> generated_;  // on this walk; the other cells have no h yet
  BinaryHeap<Number, OpenCell> open_;
  std::vector<Expanded> expanded_;
  MinHeap<Number, CellId> pending_;
  Cell goal_;
};

template <class Labels>
using LssLrtaStar = LearningAgent<Labels, Learning::by_dijkstra>;
template <class Labels>
using RtaaStar = LearningAgent<Labels, Learning::by_best_f>;

Algorithm learning_algorithm(std::string_view name, std::string_view summary, decltype(Algorithm::make) make) {
  using Kind = Parameter::Kind;
  return Algorithm{name,
                   Model::grid,
                   summary,
                   "some walk, with bounded work in each call",
                   kInfinity,
                   {{"lookahead", "256", "cells that each call expands", Kind::integer, 1, kInfinity},
                    {"steps", "50000000", "the walk is given up after so many", Kind::integer, 1, kInfinity}},
                   std::move(make)}
      .taking(Rules::hexagons_too);
}

}  // namespace

Algorithm lrta_algorithm() {
  return learning_algorithm("lrta", "LSS-LRTA*: real-time search that learns by a Dijkstra search from its frontier",
                            construct_for_rule<LssLrtaStar>);
}

Algorithm rtaa_algorithm() {
  return learning_algorithm("rtaa", "RTAA*: real-time search that learns less, and sooner",
                            construct_for_rule<RtaaStar>);
}

}  // namespace navbench
