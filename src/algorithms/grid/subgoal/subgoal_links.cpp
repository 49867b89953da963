#include "algorithms/grid/subgoal/subgoal_links.hpp"

#include "core/base/memory_budget.hpp"

namespace navbench {
namespace {

// Walks backward along the paths that jump point search follows: a leading run, and then a straight one. A run ends at
// a wall, or at a cell that is a jump point for its direction.
class BackwardRuns {
 public:
  BackwardRuns(const GridMap& map, const SubgoalGraph& graph) : map_(map), arrivals_(map.id_count()) {
    for (const SubgoalId subgoal : graph.subgoals()) {
      const CellId cell = map.id(graph.cell(subgoal));
      for (unsigned arrival = 0; arrival < kDirections; ++arrival) {
        if (moves_after_jump(map, cell, arrival) != 0) arrivals_[cell] |= 1U << arrival;
      }
    }
    for (unsigned leading = 0; leading < kDirections; ++leading) {
      for (const unsigned straight : Directions(turns_after(map.rule(), leading))) leadings_[straight] |= 1U << leading;
    }
  }

  // Calls visit(cell) for each cell from which a path meets this jump point before any other.
  template <class Visit>
  void for_each_before(CellId jump_point, Visit visit) const {
    for (const unsigned arrival : Directions(arrivals_[jump_point])) {
      run_backward(jump_point, arrival, [&](CellId bend) {
        visit(bend);
        for (const unsigned leading : Directions(leadings_[arrival] & ~arrivals_[bend]))
          run_backward(bend, leading, visit);
      });
    }
  }

 private:
  template <class Visit>
  void run_backward(CellId cell, unsigned direction, Visit visit) const {
    for (bool has_ended = false; !has_ended && has(map_.moves(cell), opposite(direction));) {
      cell = map_.neighbour_behind(cell, direction);
      has_ended = has(arrivals_[cell], direction);
      visit(cell);
    }
  }

  const GridMap& map_;
  IdVector<CellId, Moves> arrivals_;           // the directions for which a cell is a jump point
  std::array<Moves, kDirections> leadings_{};  // the runs that may come before a straight one
};

}  // namespace

// The lists grow in a trie, one subgoal at a time, so that equal lists are one node without ever being compared.
SubgoalLinks::SubgoalLinks(World& world, std::size_t max_megabytes) {
  constexpr std::uint32_t kEmptyList = 0;
  struct Node {
    SubgoalId last = kNo<SubgoalId>;
    std::uint32_t parent = kEmptyList;
    std::uint32_t newest_child = kEmptyList;
  };
  const GridMap& map = world.grid();
  const auto& graph = world.index<SubgoalGraph>();
  const BackwardRuns runs(map, graph);
  MemoryBudget budget(max_megabytes);
  budget.spend(graph.size().bytes + map.id_count() * sizeof(Moves));  // the graph and the runs
  BuildProgress progress(world.monitor(), "linking cells to subgoals", graph.subgoal_count());
  BudgetedArray<Node> trie(budget, 1);
  BudgetedArray<std::uint32_t> list_of_cell(budget, map.id_count());
  for (const SubgoalId subgoal : graph.subgoals()) {
    const std::size_t earlier = trie.size();
    runs.for_each_before(map.id(graph.cell(subgoal)), [&](CellId cell) {
      std::uint32_t& node = list_of_cell[number(cell)];
      if (node >= earlier) return;
      if (trie[node].newest_child < earlier) {
        trie[node].newest_child = static_cast<std::uint32_t>(trie.size());
        trie.push_back({subgoal, node});
      }
      node = trie[node].newest_child;
    });
    progress.advance();
  }

  BudgetedArray<SubgoalId> lists(budget, 1);
  BudgetedArray<std::uint32_t> position_of_node(budget, trie.size());
  for (std::uint32_t& list : list_of_cell) {
    std::uint32_t& position = position_of_node[list];
    if (position == 0 && list != kEmptyList) {
      position = static_cast<std::uint32_t>(lists.size());
      lists.push_back({});
      for (std::uint32_t node = list; node != kEmptyList; node = trie[node].parent) lists.push_back(trie[node].last);
      lists[position] = static_cast<SubgoalId>(lists.size() - position - 1);
    }
    list = position;
  }
  list_of_cell_ = list_of_cell.release();
  lists_ = lists.release();
}

}  // namespace navbench
