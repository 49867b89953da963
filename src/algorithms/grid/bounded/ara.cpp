// Anytime Repairing A* (Likhachev, Gordon and Thrun, 2003): rounds of weighted A* with a falling weight, each of which
// goes on from the g that the last one left.

#include "algorithms/grid/bounded/goal_distance.hpp"
#include "core/base/stamped.hpp"
#include "core/search/cell_search.hpp"

namespace navbench {
namespace {

// An open list as in open_lists.hpp. A cell is expanded at most once in a round. If its g falls after that, it is
// marked open but not queued: such cells are the paper's INCONS.
template <class Labels>
class RepairingList {
  using Number = typename Labels::Number;
  using Queue = CalendarQueue<Number, OpenCell>;

 public:
  static constexpr std::size_t kEntryBytes = Queue::kEntryBytes + sizeof(OpenCell);

  RepairingList(const Labels& labels, double first_weight)
      : labels_(labels),
        queue_(static_cast<double>(labels.usual_steps().straight) * std::min(first_weight, 4.0)),
        closed_(labels.map().id_count()) {}

  RepairingList& towards(Cell goal, double weight) {
    h_ = distance_to(goal, labels_);
    weighted_h_ = h_.times(weight);
    return *this;
  }

  void begin(OpenCell start) {
    opened_.assign(1, start);
    entries_ = 1;
    dropped_ = 0;
    queue_opened(f(0, start));
  }
  static void make_room() {}
  Number f(Number g, OpenCell cell) const { return g + weighted_h_(cell.cell()); }
  std::uint64_t dropped() const { return dropped_ + queue_.dropped(); }

  OpenCell pop(auto is_open) {
    const auto is_due = [&](OpenCell cell) { return is_open(cell) && !closed_.contains(cell.id()); };
    OpenCell cell = queue_.pop(is_due);
    for (; !is_due(cell); ++dropped_) cell = queue_.pop(is_due);
    --entries_;
    return cell;
  }

  struct Parent {};
  Parent prepare(OpenCell closed) {
    closed_.insert(closed.id());
    return {};
  }

  void push(Parent /*parent*/, unsigned /*direction*/, Number g, OpenCell next) {
    opened_.push_back(next);
    ++entries_;
    if (!closed_.contains(next.id())) queue_.push(f(g, next), next);
  }

  // Keeps the open cells that may still lead to a path cheaper than this. Returns a lower bound on the optimum.
  Number end_round(Number best_cost) {
    Number least = best_cost;
    closed_.clear();
    std::erase_if(opened_, [&](OpenCell cell) {
      const auto node = labels_.node_at(cell);
      if (!node.is_open() || !closed_.insert(cell.id())) return true;
      const Number bound = node.g() + h_(cell.cell());
      least = std::min(least, bound);
      return bound >= best_cost;
    });
    return least;
  }

  // No key is below the bound that end_round() gave.
  void begin_round(double weight, Number least) {
    weighted_h_ = h_.times(weight);
    dropped_ = entries_ - opened_.size();
    queue_opened(least);
  }

 private:
  void queue_opened(Number least_key) {
    closed_.clear();
    queue_.clear(least_key);
    for (const OpenCell cell : opened_) queue_.push(f(labels_.node_at(cell).g(), cell), cell);
  }

  const Labels& labels_;
  GoalDistance<Number> h_;
  GoalDistance<Number> weighted_h_;
  Queue queue_;
  StampedSet<CellId> closed_;     // in this round
  std::vector<OpenCell> opened_;  // since the round began; OPEN and INCONS are those that are still marked open
  std::uint64_t entries_ = 0;     // pushed and not returned by pop()
  std::uint64_t dropped_ = 0;
};

template <class Labels>
class AnytimeRepairingAStar final : public GridPlanner {
 public:
  AnytimeRepairingAStar(World& world, const Settings& settings)
      : GridPlanner(world),
        last_weight_(settings.real("until")),
        first_weight_(std::max(settings.real("w"), last_weight_)),
        step_(settings.real("step")),
        labels_(world, {.may_reopen = true}),
        open_(labels_, first_weight_) {}

 private:
  using Search = CellSearch<Labels, RepairingList<Labels>>;

  void sketch(Sketch& sketch) override { sketch_closed(labels_, sketch); }

  [[gnu::flatten]] bool connect(const Request& request, Answer& answer) override {
    double weight = first_weight_;
    Search search(labels_, open_.towards(request.goal, weight), request.start, request.clock);
    bool is_finished = false;
    while (improve_path(search, map().id(request.goal))) {
      publish(request, answer);
      const auto goal = search.best();
      const auto least = weight == 1 ? goal.g() : open_.end_round(goal.g());
      answer.proven = least == goal.g();
      const double factor = answer.proven ? 1 : static_cast<double>(goal.g()) / static_cast<double>(least);
      is_finished = answer.proven || weight == last_weight_ || (last_weight_ > 1 && factor <= last_weight_);
      if (is_finished || request.clock.expired()) break;

      // A weight that the path is known to keep already would change nothing.
      weight = std::max(last_weight_, weight - step_ * (1 + std::max(std::floor((weight - factor) / step_), 0.0)));
      open_.begin_round(weight, least);
      search.open(goal, goal.arrival());
    }
    answer.statistics = search.statistics();
    return is_finished || (last_weight_ == 1 && !answer.path.points.empty());
  }

  // One round, which ends when no key is below the goal's g. False where time ran out.
  static bool improve_path(Search& search, CellId goal) {
    while (search.pop_best()) {
      const auto node = search.best();
      if (node.id() == goal) return true;
      if (!search.close(node)) break;
      for (const unsigned direction : search.moves_from(node)) {
        const auto next = search.successor(node, direction);
        if (search.improves(next)) search.open(next, direction);
      }
    }
    return false;
  }

  [[gnu::noinline]] void publish(const Request& request, Answer& answer) const {
    answer.path.clear();
    append_path(labels_, request.start, request.goal, answer.path);
    if (answer.first_length) return;
    answer.first_time_ns = request.clock.elapsed();
    answer.first_length = path_length(answer.path);
  }

  double last_weight_;
  double first_weight_;
  double step_;
  Labels labels_;
  RepairingList<Labels> open_;
};

}  // namespace

Algorithm ara_algorithm() {
  Algorithm algorithm{
      "ara",
      Model::grid,
      "Anytime Repairing A*: a quick path first, and then better ones",
      "optimal, unless until is above 1 or time runs out",
      kInfinity,
      {{"w", "3", "the weight on the heuristic in the first round", Parameter::Kind::real, 1, 1000},
       {"step", "0.5", "by how much the weight falls in each round", Parameter::Kind::real, 0.001, 1000},
       {"until", "1", "stop once the path is within this factor of the optimum", Parameter::Kind::real, 1, 1000}},
      construct_for_rule<AnytimeRepairingAStar>};
  // A search for the optimum may be stopped by the clock after its first round.
  algorithm.bound_for = [](const Settings& settings) {
    return settings.real(settings.real("until") > 1 ? "until" : "w");
  };
  return std::move(algorithm).taking(Rules::hexagons_too);
}

}  // namespace navbench
