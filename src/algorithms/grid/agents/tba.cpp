// Time-Bounded A* (Björnsson, Bulitko and Sturtevant, 2009). One A* runs from the start in slices. After each slice the
// agent takes one step: along the way to the best cell so far if it stands on that way, and else back towards the
// start.

#include "algorithms/grid/agents/bounded_lists.hpp"
#include "core/search/agent.hpp"
#include "core/search/cell_search.hpp"

namespace navbench {
namespace {

// A way through the search tree, which is traced from its end. It says in O(1) whether a cell is on it.
class TracedWay {
 public:
  static constexpr unsigned kEnd = kDirections;

  explicit TracedWay(std::size_t cell_count) : words_(cell_count) {}

  void clear() {
    if ((stamp_ += kStampUnit) != 0) return;
    std::ranges::fill(words_, 0);
    stamp_ = kStampUnit;
  }
  void add(CellId cell, unsigned onward) { words_[cell] = stamp_ | onward; }
  bool contains(CellId cell) const { return words_[cell] / kStampUnit == stamp_ / kStampUnit; }
  unsigned onward(CellId cell) const { return words_[cell] % kStampUnit; }

 private:
  static constexpr std::uint32_t kStampUnit = 16;

  IdVector<CellId, std::uint32_t> words_;
  std::uint32_t stamp_ = kStampUnit;
};

template <class Labels>
class TimeBoundedAStar final : public Agent {
  using OpenList = std::conditional_t<std::is_same_v<Labels, CellLabels>, RingPerIncrease, CellHeap>;

 public:
  TimeBoundedAStar(World& world, const Settings& settings)
      : Agent(world),
        slice_(settings.count("slice")),
        labels_(world),
        open_(labels_.octile()),
        followed_(map().id_count()),
        traced_(map().id_count()) {}

  void begin_walk(const Request& request) override { start_search(request); }

  bool plan_piece(const Request& request, Piece& piece, Answer& answer) override {
    // A step of tracing waits for memory, and takes up to half the time of an expansion.
    const std::size_t trace_steps = has_reached_goal_ ? slice_ : slice_ / 4 + 1;
    if (!has_reached_goal_ && !expand_slice(request, answer.statistics)) return false;

    const CellId at = map().id(request.start);
    if (!follows_last_way_) trace_back(at, trace_steps);
    const unsigned direction = followed_.contains(at) ? followed_.onward(at)
                               : at == root_          ? TracedWay::kEnd
                                                      : opposite(arrival_at(at));
    if (direction == TracedWay::kEnd) return true;
    if (has(map().moves(at), direction)) {
      piece.add(direction);
    } else {
      // On an unknown map the tree may lead through a wall. Then the search starts again from here, as in Restarting
      // TBA* (Hernández, Baier and Asín, 2014).
      start_search(request);
    }
    return true;
  }

 private:
  void sketch(Sketch& sketch) override { sketch_closed(labels_, sketch); }

  unsigned arrival_at(CellId cell) const { return labels_.node_at({cell, {}}).arrival(); }

  void start_search(const Request& request) {
    root_ = best_ = map().id(request.start);
    labels_.begin_search(root_);
    const auto f = labels_.octile()(request.start, request.goal);
    open_.clear(f);
    open_.push(f, {root_, request.start});
    generated_ = 1;
    popped_ = 0;
    tracing_at_ = kNo<CellId>;
    has_reached_goal_ = traces_last_way_ = follows_last_way_ = false;
    followed_.clear();
  }

  // False where time ran out. The list cannot run out: what is connected now was connected at each earlier expansion.
  // It is no CellSearch, since outdated entries come in long runs, and skipping those must count towards the slice.
  [[gnu::flatten]] bool expand_slice(const Request& request, SearchStatistics& statistics) {
    // An expansion that opens three cells is one unit of the slice. Those of a run into fresh ground open more.
    constexpr std::size_t kWorkOfExpansion = 4;
    constexpr std::size_t kWorkOfSkip = 2;
    const auto h = labels_.octile();
    const CellId goal = map().id(request.goal);
    const std::uint64_t reported = popped_ == 0 ? 0 : generated_;
    const std::uint64_t last = statistics.expanded + slice_;
    for (std::size_t work = 0; work < kWorkOfExpansion * slice_ && statistics.expanded < last;) {
      statistics.note_open(generated_ - popped_++);
      const auto [f, cell] = open_.pop();
      const auto node = labels_.node_at(cell);
      work += node.is_open() ? 1 : kWorkOfSkip;
      if (!node.is_open()) continue;
      best_ = node.id();
      has_reached_goal_ = best_ == goal;
      if (has_reached_goal_) break;
      if (request.clock.expired_at(++statistics.expanded, [&, least_f = f] { return describe(node, least_f); }))
        return false;
      labels_.close(node);
      prefetch_round(open_.soon());
      prefetch_ahead(node);
      for (const unsigned direction : Directions(labels_.moves_onward(node, best_ == root_))) {
        const auto next = labels_.successor(node, direction);
        if (!labels_.improves(next)) continue;
        labels_.set(next);
        open_.push(next.g() + h(next.cell(), request.goal), next.place);
        ++generated_;
        ++work;
      }
    }
    statistics.generated += generated_ - reported;
    statistics.memory_bytes =
        std::max(statistics.memory_bytes,
                 generated_ * Labels::kLabelBytes + statistics.peak_open * sizeof(typename OpenList::Entry));
    return true;
  }

  // On a large map, a slice would else wait for memory in proportion to the frontier.
  void prefetch_round(CellId cell) const {
    for (const CellId row : {map().neighbour(cell, kNorth), cell, map().neighbour(cell, kSouth)}) prefetch(row);
  }
  void prefetch_ahead(typename Labels::Node node) const { prefetch(map().neighbour(node.id(), node.arrival(), 6)); }
  void prefetch(CellId cell) const {
    if (number(cell) >= map().id_count()) return;
    labels_.prefetch(cell);
    map().prefetch_moves(cell);
  }

  Expansion describe(typename Labels::Node node, typename Labels::Number f) const {
    const CellId parent = node.id() == root_ ? kNo<CellId> : map().neighbour_behind(node.id(), node.arrival());
    return {number(node.id()), number(parent), {node.cell().centre()}, labels_.to_user(node.g()), labels_.to_user(f)};
  }

  // Tracing is sliced too. The agent takes up a way once it has been traced to the agent, or else to the root.
  void trace_back(CellId at, std::size_t steps) {
    if (tracing_at_ == kNo<CellId>) {
      traced_.clear();
      traced_.add(best_, TracedWay::kEnd);
      tracing_at_ = best_;
      traces_last_way_ = has_reached_goal_;
    }
    for (std::size_t left = steps; tracing_at_ != at && tracing_at_ != root_; --left) {
      if (left == 0) return;
      const unsigned arrival = arrival_at(tracing_at_);
      tracing_at_ = map().neighbour_behind(tracing_at_, arrival);
      traced_.add(tracing_at_, arrival);
    }
    std::swap(followed_, traced_);
    tracing_at_ = kNo<CellId>;
    follows_last_way_ = traces_last_way_;
  }

  std::size_t slice_;
  Labels labels_;
  OpenList open_;
  std::uint64_t generated_ = 0;  // in this search
  std::uint64_t popped_ = 0;
  CellId root_{};
  CellId best_{};  // the last cell that had the least f; its parent is final
  bool has_reached_goal_ = false;

  TracedWay followed_;
  TracedWay traced_;
  CellId tracing_at_{};
  bool traces_last_way_ = false;
  bool follows_last_way_ = false;
};

}  // namespace

Algorithm tba_algorithm() {
  return Algorithm{
      "tba",
      Model::grid,
      "TBA*: one A* in slices, with a step after each",
      "some walk, with bounded work in each call",
      kInfinity,
      {{"slice", "256", "the maximum number of cells that a call expands", Parameter::Kind::integer, 1, kInfinity}},
      construct_for_rule<TimeBoundedAStar>}
      .taking(Rules::hexagons_too);
}

}  // namespace navbench
