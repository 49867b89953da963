#include "algorithms/grid/subgoal/contraction_hierarchy.hpp"

#include "core/base/min_heap.hpp"

namespace navbench {

namespace {

// The graph of the subgoals that have no rank yet. One that is contracted keeps its arcs, which all lead upward.
class Contraction {
 public:
  struct Arc {
    Cost cost;
    SubgoalId head;
    ArcTurns::Id turns;
  };

  Contraction(const SubgoalGraph& graph, ArcTurns& turns)
      : graph_(graph),
        turns_(turns),
        arcs_(graph.subgoal_count()),
        estimates_(graph.subgoal_count()),
        distances_(graph.subgoal_count(), kUnreached) {
    for (const SubgoalId tail : graph.subgoals()) {
      for (const auto [head, bend] : graph.edges(tail)) {
        if (head < tail) continue;
        const bool is_straight = bend.cell() == graph.cell(tail) || bend.cell() == graph.cell(head);
        add_arcs(tail, {graph.cost(tail, head), head,
                        is_straight ? ArcTurns::kStraight : turns.add(ArcTurns::kStraight, bend, ArcTurns::kStraight)});
      }
    }
  }

  const std::vector<Arc>& arcs(SubgoalId subgoal) const { return arcs_[subgoal]; }

  // The least goes first. Few shortcuts keep the graph sparse, and low levels keep upward paths short. Priorities are
  // coarse, and equal ones go in the order of the map's rows, so that a large graph is not visited at random.
  std::uint64_t priority(SubgoalId subgoal) const {
    const Estimate& estimate = estimates_[subgoal];
    const float levels = static_cast<float>(estimate.level) + kLevelsPerShortcut * estimate.shortcuts_per_arc;
    return static_cast<std::uint64_t>(levels * kPrioritiesPerLevel) << 32 | number(subgoal);
  }

  void count_shortcuts(SubgoalId subgoal) {
    Estimate& estimate = estimates_[subgoal];
    if (!std::exchange(estimate.is_stale, false)) return;
    const std::vector<Arc>& arcs = arcs_[subgoal];
    float shortcuts = 0;
    if (arcs.size() <= 2 * kSampledArcs) {
      for_each_shortcut(subgoal, kExpansionsToEstimate, [&](const Arc&, const Arc&) { ++shortcuts; });
    } else {
      // The top of a large hierarchy is dense, and counting all takes the cube of the degree. A shortcut has two arcs.
      for (std::size_t sample = 0; sample < kSampledArcs; ++sample) {
        unwitnessed_ = arcs;
        search_witnesses(subgoal, arcs[sample * arcs.size() / kSampledArcs], kExpansionsToEstimate);
        shortcuts += static_cast<float>(unwitnessed_.size() * arcs.size()) / (2 * kSampledArcs);
      }
    }
    estimate.shortcuts_per_arc = shortcuts / static_cast<float>(arcs.size() + 1);
  }

  void contract(SubgoalId subgoal) {
    drop_dominated_arcs(subgoal);
    const PackedCell middle = PackedCell::of(graph_.cell(subgoal));
    for_each_shortcut(subgoal, kExpansionsToContract, [&](const Arc& in, const Arc& out) {
      remove_arcs(in.head, out.head);
      add_arcs(in.head, {in.cost + out.cost, out.head, turns_.add(ArcTurns::reversed(in.turns), middle, out.turns)});
    });
    for (const Arc& arc : arcs_[subgoal]) {
      remove_arc(arc.head, subgoal);
      Estimate& neighbour = estimates_[arc.head];
      neighbour.level = std::max(neighbour.level, estimates_[subgoal].level + 1);
      neighbour.is_stale = true;
    }
  }

 private:
  static constexpr Cost kUnreached = std::numeric_limits<Cost>::max() / 2;
  static constexpr int kExpansionsToEstimate = 4;
  static constexpr int kExpansionsToContract = 30;
  static constexpr std::size_t kSampledArcs = 8;
  static constexpr float kLevelsPerShortcut = 3;
  static constexpr float kPrioritiesPerLevel = 2;

  struct Estimate {
    int level = 0;  // the arcs on the longest upward path to the subgoal
    float shortcuts_per_arc = 0;
    bool is_stale = true;  // its arcs have changed since the shortcuts were counted
  };

  void add_arcs(SubgoalId tail, const Arc& arc) {
    arcs_[tail].push_back(arc);
    arcs_[arc.head].push_back({arc.cost, tail, ArcTurns::reversed(arc.turns)});
  }
  bool remove_arc(SubgoalId tail, SubgoalId head) {
    std::vector<Arc>& arcs = arcs_[tail];
    const auto found = std::ranges::find(arcs, head, &Arc::head);
    if (found == arcs.end()) return false;
    *found = arcs.back();
    arcs.pop_back();
    return true;
  }
  void remove_arcs(SubgoalId one, SubgoalId other) {
    if (remove_arc(one, other)) remove_arc(other, one);
  }

  // An arc is not needed where two others are no longer.
  void drop_dominated_arcs(SubgoalId subgoal) {
    std::vector<Arc>& arcs = arcs_[subgoal];
    for (const Arc& arc : arcs) distances_[arc.head] = arc.cost;
    for (std::size_t i = 0; i < arcs.size();) {
      const Arc arc = arcs[i];
      const auto is_detour = [&](const Arc& back) { return distances_[back.head] + back.cost <= arc.cost; };
      if (std::ranges::any_of(arcs_[arc.head], is_detour)) {
        distances_[arc.head] = kUnreached;
        remove_arcs(subgoal, arc.head);
      } else {
        ++i;
      }
    }
    for (const Arc& arc : arcs) distances_[arc.head] = kUnreached;
  }

  // Calls visit(in, out) for each two arcs of the subgoal between whose heads no other path is found that is as short.
  template <class Visit>
  void for_each_shortcut(SubgoalId subgoal, int max_expansions, Visit visit) {
    const std::vector<Arc>& arcs = arcs_[subgoal];
    for (std::size_t i = 0; i + 1 < arcs.size(); ++i) {
      unwitnessed_.assign(arcs.begin() + static_cast<std::ptrdiff_t>(i) + 1, arcs.end());
      search_witnesses(subgoal, arcs[i], max_expansions);
      for (const Arc& out : unwitnessed_) visit(arcs[i], out);
    }
  }

  // Dijkstra from the head of `in`, around the subgoal. It removes from `unwitnessed_` the arcs that need no shortcut.
  void search_witnesses(SubgoalId avoided, const Arc& in, int max_expansions) {
    Cost bound = 0;
    for (const Arc& out : unwitnessed_) bound = std::max(bound, in.cost + out.cost);
    distances_[avoided] = -1;
    distances_[in.head] = 0;
    reached_.assign(1, in.head);
    open_.clear();
    open_.push(0, in.head);
    for (int expansions = 0; !open_.empty() && expansions < max_expansions;) {
      const auto [distance, tail] = open_.pop();
      if (distance > distances_[tail]) continue;
      const bool is_last = ++expansions == max_expansions;
      for (const Arc& arc : arcs_[tail]) {
        const Cost through = distance + arc.cost;
        if (through > bound || through >= distances_[arc.head]) continue;
        distances_[arc.head] = through;
        reached_.push_back(arc.head);
        if (!is_last) open_.push(through, arc.head);
      }
      std::erase_if(unwitnessed_, [&](const Arc& out) { return distances_[out.head] <= in.cost + out.cost; });
      if (unwitnessed_.empty()) break;
    }

    // One more arc, from the far side.
    distances_[avoided] = kUnreached;
    std::erase_if(unwitnessed_, [&](const Arc& out) {
      return std::ranges::any_of(
          arcs_[out.head], [&](const Arc& back) { return distances_[back.head] + back.cost <= in.cost + out.cost; });
    });
    for (const SubgoalId subgoal : reached_) distances_[subgoal] = kUnreached;
  }

  const SubgoalGraph& graph_;
  ArcTurns& turns_;
  IdVector<SubgoalId, std::vector<Arc>> arcs_;
  IdVector<SubgoalId, Estimate> estimates_;

  IdVector<SubgoalId, Cost> distances_;
  std::vector<SubgoalId> reached_;
  std::vector<Arc> unwitnessed_;
  MinHeap<Cost, SubgoalId> open_;
};

}  // namespace

ContractionHierarchy::ContractionHierarchy(World& world) {
  const auto& graph = world.index<SubgoalGraph>();
  Contraction contraction(graph, turns_);
  BuildProgress progress(world.monitor(), "contracting subgoals", 2 * graph.subgoal_count());
  MinHeap<std::uint64_t, SubgoalId> queue;
  for (const SubgoalId subgoal : graph.subgoals()) {
    contraction.count_shortcuts(subgoal);
    queue.push(contraction.priority(subgoal), subgoal);
    progress.advance();
  }

  // A priority is brought up to date only when it comes to the front.
  while (!queue.empty()) {
    const SubgoalId subgoal = queue.pop().value;
    contraction.count_shortcuts(subgoal);
    if (!queue.empty() && contraction.priority(subgoal) > queue.top().key) {
      queue.push(contraction.priority(subgoal), subgoal);
      continue;
    }
    contraction.contract(subgoal);
    by_rank_.push_back(subgoal);
    progress.advance();
  }

  ranks_.resize(by_rank_.size());
  for (const Rank at : IdRange<Rank>(0, by_rank_.size())) ranks_[number(subgoal(at))] = at;
  for (const SubgoalId tail : by_rank_) {
    for (const auto& arc : contraction.arcs(tail))
      upward_.add({static_cast<double>(arc.cost), rank(arc.head), arc.turns});
    upward_.close_list();
  }
}

}  // namespace navbench
