#include "algorithms/grid/subgoal/editable_subgoal_graph.hpp"

namespace navbench {

EditableSubgoalGraph::EditableSubgoalGraph(World& world)
    : SubgoalGraph(world.rule()), map_(world.grid()), bitmaps_(world.index<JumpBitmaps>()), points_(map_, bitmaps_) {
  const Lists<Run> runs = build(world, points_);
  runs_ = EditableLists(runs);
  unpruned_ = EditableLists(edges_along(runs));
}

[[gnu::flatten]] void EditableSubgoalGraph::find_links(Cell cell, std::vector<SubgoalId>& links) const {
  links.clear();
  const auto link = [&](Cell subgoal, unsigned /*arrival*/) { links.push_back(points_.at(subgoal)); };
  const Moves moves = map_.moves(map_.id(cell));
  if (has_four_moves_) return VerticalFirst::for_each_jump(bitmaps_, cell, moves, link);
  DiagonalFirst::for_each_jump(bitmaps_, cell, moves, link);
}

IndexSize EditableSubgoalGraph::size() const {
  IndexSize size = SubgoalGraph::size();
  size.bytes += points_.bytes() + runs_.bytes() + unpruned_.bytes();
  return size;
}

// Finds the outdated runs again, and prunes again at both ends of those that came or went. Whether an edge is pruned
// depends only on the edges at its two ends, so no other edge changes.
class EditableSubgoalGraph::Updater final : public IndexUpdater {
 public:
  explicit Updater(EditableSubgoalGraph& graph) : graph_(graph) {
    graph_.points_.expect_edits();
    make_room();
    graph_.runs_.compact();
    graph_.unpruned_.compact();
    graph_.edges_.compact();
  }

  bool update(const GridChange& change) override {
    const std::size_t old_count = graph_.subgoal_count();
    const auto outdated = graph_.points_.update(change);
    make_room();
    for (const auto [subgoal, directions] : outdated) {
      if ((directions & 0x0F) != 0 && graph_.points_[subgoal].arrivals != 0)
        graph_.place(subgoal, graph_.points_[subgoal].cell, graph_.bitmaps_);
    }
    for (const auto [subgoal, directions] : outdated) find_runs_again(subgoal, directions);
    for (const SubgoalId subgoal : touched_) prune_again(subgoal);
    for (const SubgoalId subgoal : touched_) is_touched_[number(subgoal)] = false;
    touched_.clear();
    return graph_.subgoal_count() > old_count;
  }

 private:
  void make_room() {
    const std::size_t count = graph_.points_.id_count();
    graph_.cells_.resize(count);
    graph_.clearances_.resize(count);
    graph_.runs_.resize(count);
    graph_.unpruned_.resize(count);
    graph_.edges_.resize(count);
    edge_cost_.resize(count);
    balance_.resize(count);
    is_touched_.resize(count);
  }

  void find_runs_again(SubgoalId tail, Moves directions) {
    const unsigned departures = graph_.points_[tail].departures & directions;
    if (departures == 0 && directions != 0xFF) return;
    runs_.clear();
    find_runs(graph_.map_, graph_.bitmaps_, graph_.points_, tail, departures, runs_);
    const std::span<const Run> old_runs = graph_.runs_[number(tail)];
    for (const Run run : old_runs) {
      if (!has(directions, run.first_direction)) runs_.push_back(run);
      --balance_[run.head];
    }
    for (const Run run : runs_) ++balance_[run.head];
    for (const std::span<const Run> runs : {old_runs, std::span<const Run>(runs_)}) {
      for (const Run run : runs) {
        const int balance = std::exchange(balance_[run.head], 0);
        assert(std::abs(balance) <= 1);
        if (balance != 0) set_run(tail, run.head, balance > 0);
      }
    }
    graph_.runs_.assign(number(tail), runs_);
  }

  void set_run(SubgoalId tail, SubgoalId head, bool is_present) {
    const PackedCell bend = graph_.bend_of(tail, head);
    for (const auto& [from, to] : {std::pair(tail, head), std::pair(head, tail)}) {
      const std::span<const Edge> edges = graph_.unpruned_[number(from)];
      edges_.assign(edges.begin(), edges.end());
      auto place = std::ranges::lower_bound(edges_, to, {}, &Edge::head);
      if (is_present) {
        edges_.insert(place, {to, bend});
      } else {
        // The run the other way may remain, and only its own bend is sure to be free.
        if (place->bend.cell() != bend.cell()) ++place;
        assert(place->head == to);
        edges_.erase(place);
      }
      graph_.unpruned_.assign(number(from), edges_);
      if (!is_touched_[number(from)]) touched_.push_back(from);
      is_touched_[number(from)] = true;
    }
  }

  void prune_again(SubgoalId tail) {
    kept_.clear();
    graph_.prune(graph_.unpruned_, tail, edge_cost_, [&](Edge edge) { kept_.push_back(edge); });
    const std::span<const Edge> old_edges = graph_.edges(tail);
    old_edges_.assign(old_edges.begin(), old_edges.end());
    graph_.edges_.assign(number(tail), kept_);

    // The other end of an edge must agree, unless it is pruned again itself.
    for (const Edge edge : old_edges_) --balance_[edge.head];
    for (const Edge edge : kept_) ++balance_[edge.head];
    for (const std::vector<Edge>* const edges : {&old_edges_, &kept_}) {
      for (const Edge edge : *edges) {
        const int balance = std::exchange(balance_[edge.head], 0);
        if (balance == 0 || is_touched_[number(edge.head)]) continue;
        const std::span<const Edge> back = graph_.edges(edge.head);
        edges_.assign(back.begin(), back.end());
        std::erase_if(edges_, [&](Edge each) { return each.head == tail; });
        if (balance > 0) edges_.push_back({tail, edge.bend});
        graph_.edges_.assign(number(edge.head), edges_);
      }
    }
  }

  EditableSubgoalGraph& graph_;
  std::vector<SubgoalId> touched_;  // their unpruned edges have changed
  std::vector<bool> is_touched_;
  IdVector<SubgoalId, int> balance_;  // 1 for a head that is new, and -1 for one that is gone
  IdVector<SubgoalId, Cost> edge_cost_;
  std::vector<Run> runs_;
  std::vector<Edge> edges_;
  std::vector<Edge> old_edges_;
  std::vector<Edge> kept_;
};

std::unique_ptr<IndexUpdater> EditableSubgoalGraph::make_updater(const GridMap& /*map*/, double /*radius*/) {
  return std::make_unique<Updater>(*this);
}

}  // namespace navbench
