#include "algorithms/grid/subgoal/subgoal_links.hpp"

#include "algorithms/grid/subgoal/canonical_runs.hpp"
#include "core/base/memory_budget.hpp"

namespace navbench {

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
  const CanonicalRuns runs(map);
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
