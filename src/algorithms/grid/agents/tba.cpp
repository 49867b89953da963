// Time-Bounded A* (Björnsson, Bulitko and Sturtevant, 2009). One A* runs from the start in slices. After each slice the
// agent takes one step: along the way to the best cell so far if it stands on that way, and else back towards the
// start.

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
  using OpenList = decltype(std::declval<typename Labels::FastList&>().towards(Cell{}));

  struct Search {
    Search(Labels& labels, typename Labels::FastList& list, const Request& request)
        : open(list.towards(request.goal)), steps(labels, open, request.start, request.clock) {}

    OpenList open;
    CellSearch<Labels, std::remove_reference_t<OpenList>> steps;
  };

 public:
  TimeBoundedAStar(World& world, const Settings& settings)
      : Agent(world),
        slice_(settings.count("slice")),
        labels_(world),
        list_(labels_.usual_steps(), labels_.octile()),
        followed_(map().id_count()),
        traced_(map().id_count()) {}

  void begin_walk(const Request& request) override {
    earlier_searches_ = {};
    start_search(request);
  }

  bool plan_piece(const Request& request, Piece& piece, Answer& answer) override {
    const bool has_time = has_reached_goal_ || expand_slice(request);
    answer.statistics = earlier_searches_;
    answer.statistics.add_search(search_->steps.statistics());
    if (!has_time) return false;

    const CellId at = map().id(request.start);
    if (!follows_last_way_) trace_back(at);
    const unsigned direction = followed_.contains(at) ? followed_.onward(at)
                               : at == root_          ? TracedWay::kEnd
                                                      : opposite(arrival_at(at));
    if (direction == TracedWay::kEnd) return true;
    if (has(map().moves(at), direction)) {
      piece.add(direction);
    } else {
      // On an unknown map the tree may lead through a wall. Then the search starts again from here, as in Restarting
      // TBA* (Hernández, Baier and Asín, 2014).
      earlier_searches_ = answer.statistics;
      start_search(request);
    }
    return true;
  }

 private:
  void sketch(Sketch& sketch) override { sketch_closed(labels_, sketch); }

  unsigned arrival_at(CellId cell) const { return labels_.node_at({cell, {}}).arrival(); }

  void start_search(const Request& request) {
    search_.emplace(labels_, list_, request);
    root_ = best_ = map().id(request.start);
    tracing_at_ = kNo<CellId>;
    has_reached_goal_ = traces_last_way_ = follows_last_way_ = false;
    followed_.clear();
  }

  // False where time ran out. Cells cannot run out: what is connected now was connected at each earlier expansion.
  [[gnu::flatten]] bool expand_slice(const Request& request) {
    auto& search = search_->steps;
    const CellId goal = map().id(request.goal);
    for (std::size_t count = 0; count < slice_; ++count) {
      if (!search.pop_best()) return false;
      const auto node = search.best();
      best_ = node.id();
      has_reached_goal_ = best_ == goal;
      if (has_reached_goal_) break;
      if (!search.close(node)) return false;
      for (const unsigned direction : search.moves_from(node)) {
        const auto next = search.successor(node, direction);
        if (search.improves(next)) search.open(next, direction);
      }
    }
    return true;
  }

  // Tracing is sliced too. The agent takes up a way once it has been traced to the agent, or else to the root.
  void trace_back(CellId at) {
    if (tracing_at_ == kNo<CellId>) {
      traced_.clear();
      traced_.add(best_, TracedWay::kEnd);
      tracing_at_ = best_;
      traces_last_way_ = has_reached_goal_;
    }
    // A step of it takes a small share of the time of an expansion.
    constexpr std::size_t kStepsForASlice = 4;
    for (std::size_t left = has_reached_goal_ ? kStepsForASlice * slice_ : slice_;
         tracing_at_ != at && tracing_at_ != root_; --left) {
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
  typename Labels::FastList list_;
  std::optional<Search> search_;
  SearchStatistics earlier_searches_;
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
  return Algorithm{"tba",
                   Model::grid,
                   "TBA*: one A* in slices, with a step after each",
                   "some walk, with bounded work in each call",
                   kInfinity,
                   {{"slice", "256", "cells that each call expands", Parameter::Kind::integer, 1, kInfinity}},
                   construct_for_rule<TimeBoundedAStar>}
      .taking(Rules::hexagons_too);
}

}  // namespace navbench
