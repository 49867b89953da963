// D* Lite (Koenig and Likhachev, 2002), in its optimised form. It searches from the goal towards the agent, and after a
// surprise repairs only the distances that changed.

#include "algorithms/grid/agents/step_prices.hpp"
#include "core/search/agent.hpp"
#include "core/search/cell_search.hpp"

namespace navbench {
namespace {

template <class Labels>
class DStarLite final : public Agent {
  using Prices = StepPrices<Labels>;
  using Number = typename Prices::Number;
  static constexpr Number kUnreachable = Prices::kUnreachable;

  // A cell is consistent where g equals rhs, and else waits in the queue.
  struct Distance {
    Number g = kUnreachable;    // to the goal, as last expanded
    Number rhs = kUnreachable;  // by way of the best successor's g
    std::uint32_t successor = kDirections;
    std::uint32_t search = 0;  // in any other search, the cell is not yet reached
  };

 public:
  DStarLite(World& world, const Settings& /*settings*/) : Agent(world), prices_(world), distances_(map().id_count()) {}

  void begin_walk(const Request& request) override {
    if (++search_ == 0) {
      std::ranges::fill(distances_, Distance{});
      search_ = 1;
    }
    queue_.clear();
    generated_ = 0;
    key_offset_ = 0;
    last_start_ = request.start;
    goal_ = {map().id(request.goal), request.goal};
    at(goal_.id()).rhs = 0;
    enqueue_if_inconsistent(goal_);
  }

  bool plan_piece(const Request& request, Piece& piece, Answer& answer) override {
    // Keys in the queue are of an earlier start. The offset keeps them lower bounds, so that it need not be reordered.
    key_offset_ += prices_.estimate(std::exchange(last_start_, request.start), request.start);
    answer.proven = true;
    if (!compute_shortest_path(request.clock, answer.statistics)) return false;
    if (follow_successors(piece)) return true;
    // Only costs so far apart that a sum is rounded can mislead a repair. A first search needs no exact sums.
    piece.clear();
    begin_walk(request);
    return compute_shortest_path(request.clock, answer.statistics) && follow_successors(piece);
  }

  // No step has become cheaper, so a cell's rhs stands as long as the step to its best successor does.
  void notice(CellBox box) override {
    box.for_each([&](Cell cell) {
      const CellId id = map().id(cell);
      const Distance& own = distances_[id];
      if (own.search != search_ || own.successor == kDirections) return;
      if (!has(map().moves(id), own.successor) || rhs_by(id, own.successor) != own.rhs) choose_successor({id, cell});
    });
  }

 private:
  bool is_optimal() const override { return true; }

  void sketch(Sketch& sketch) override {
    sketch.expanded = cell_runs(map(), [&](Cell cell) { return at(map().id(cell)).g < kUnreachable; });
  }

  Distance& at(CellId cell) {
    Distance& distance = distances_[cell];
    if (distance.search != search_) distance = {.search = search_};
    return distance;
  }
  Number rhs_by(CellId cell, unsigned direction) {
    return prices_.leaving(cell, direction) + at(map().neighbour(cell, direction)).g;
  }

  // Of cells with equal f, those whose distance has risen must go first. The paper then takes the least g, and so
  // expands every tie; any order is right (Likhachev and Koenig, 2005), and the newest leads straight to the agent.
  Number key(Cell cell, const Distance& own) const {
    const Number f = std::min(own.g, own.rhs) + prices_.estimate(cell, last_start_) + key_offset_;
    return 2 * f + (own.g < own.rhs ? 0 : 1);
  }

  // Entries of a cell that has become consistent stay in the queue, and are skipped.
  void enqueue_if_inconsistent(OpenCell cell) {
    const Distance& own = distances_[cell.id()];
    if (own.g == own.rhs) return;
    queue_.push(key(cell.cell(), own), cell);
    ++generated_;
  }

  void choose_successor(OpenCell cell) {
    Distance& own = distances_[cell.id()];
    own.rhs = kUnreachable;
    own.successor = kDirections;
    for (const unsigned direction : Directions(map().moves(cell.id()))) {
      if (const Number rhs = rhs_by(cell.id(), direction); rhs < own.rhs) {
        own.rhs = rhs;
        own.successor = direction;
      }
    }
    enqueue_if_inconsistent(cell);
  }

  void lower(OpenCell cell, Distance& own) {
    const Number g = own.g = own.rhs;
    for (const unsigned direction : Directions(map().moves(cell.id()))) {
      const OpenCell before = prices_.neighbour(cell, direction);
      Distance& other = at(before.id());
      const Number rhs = g + prices_.entering(cell.id(), direction);
      if (rhs >= other.rhs) continue;
      other.rhs = rhs;
      other.successor = opposite(direction);
      enqueue_if_inconsistent(before);
    }
  }

  void raise(OpenCell cell, Distance& own) {
    own.g = kUnreachable;
    enqueue_if_inconsistent(cell);
    for (const unsigned direction : Directions(map().moves(cell.id()))) {
      const OpenCell before = prices_.neighbour(cell, direction);
      if (at(before.id()).successor == opposite(direction)) choose_successor(before);
    }
  }

  // False where time ran out.
  [[gnu::flatten]] bool compute_shortest_path(const SearchClock& clock, SearchStatistics& total) {
    const Distance& start = at(map().id(last_start_));
    SearchStatistics statistics;
    bool has_time = true;
    // The bound is the key that the start has unless its distance has risen.
    while (has_time && !queue_.empty() && queue_.top().key < 2 * (start.rhs + key_offset_) + 1) {
      statistics.note_open(queue_.size());
      const auto [old_key, cell] = queue_.pop();
      Distance& own = distances_[cell.id()];
      if (own.g == own.rhs) continue;
      if (const Number new_key = key(cell.cell(), own); old_key < new_key) {
        queue_.push(new_key, cell);
        continue;
      }
      has_time = !clock.expired_at(++statistics.expanded, [&, place = cell] { return describe(place); });
      if (own.g > own.rhs) {
        lower(cell, own);
      } else {
        raise(cell, own);
      }
    }
    statistics.generated = std::exchange(generated_, 0);
    statistics.memory_bytes = (total.generated + statistics.generated) * sizeof(Distance) +
                              statistics.peak_open * sizeof(typename decltype(queue_)::Entry);
    total.add_search(statistics);
    return has_time;
  }

  // False where they do not lead to the goal.
  bool follow_successors(Piece& piece) {
    CellId cell = map().id(last_start_);
    for (std::size_t steps = 0; cell != goal_.id(); ++steps) {
      const unsigned direction = at(cell).successor;
      if (direction == kDirections || steps > map().id_count()) return false;
      piece.add(direction);
      cell = map().neighbour(cell, direction);
    }
    return true;
  }

  Expansion describe(OpenCell cell) const {
    const Distance& own = distances_[cell.id()];
    const Number g = std::min(own.g, own.rhs);
    return {number(cell.id()),
            own.successor == kDirections ? Expansion::kNoParent : number(map().neighbour(cell.id(), own.successor)),
            {cell.cell().centre()},
            prices_.to_user(g),
            prices_.to_user(g + prices_.estimate(cell.cell(), last_start_))};
  }

  Prices prices_;
  IdVector<CellId, Distance> distances_;
  std::uint32_t search_ = 0;
  MinHeap<Number, OpenCell> queue_;
  std::uint64_t generated_ = 0;  // since it was last reported
  OpenCell goal_;
  Cell last_start_;
  Number key_offset_ = 0;  // the paper's k_m
};

}  // namespace

Algorithm dstar_algorithm() {
  return Algorithm{"dstar",
                   Model::grid,
                   "D* Lite, which repairs its search as it learns an unknown map",
                   "optimal",
                   kInfinity,
                   {},
                   construct_for_rule<DStarLite>}
      .taking(Rules::hexagons_too);
}

}  // namespace navbench
