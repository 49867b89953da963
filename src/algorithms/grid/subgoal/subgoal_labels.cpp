#include "algorithms/grid/subgoal/subgoal_labels.hpp"

#include "algorithms/grid/subgoal/contraction_hierarchy.hpp"
#include "algorithms/grid/subgoal/subgoal_links.hpp"
#include "core/base/memory_budget.hpp"
#include "core/base/min_heap.hpp"
#include "core/base/stamped.hpp"

namespace navbench {
namespace {

struct PrunedLabelling {
  using Entry = SubgoalLabels::Entry;
  using Step = SubgoalLabels::Step;
  static constexpr Cost kUnreached = std::numeric_limits<Cost>::max() / 2;

  struct Node {
    Cost distance = kUnreached;
    PackedCell bend;
    std::uint32_t next = Step::kAtHub;
  };

  // Dijkstra, which goes no further from a subgoal whose distance the earlier hubs already give.
  void add_hub(std::uint32_t hub, SubgoalId root) {
    for (const Entry& entry : labels[root]) root_to_hub[entry.hub] = entry.distance;
    nodes.reset();
    nodes[root].distance = 0;
    open.push(0, root);
    while (!open.empty()) {
      const auto [distance, tail] = open.pop();
      if (!open.empty()) prefetch_label(open.top().value);
      const Node node = nodes[tail];
      const auto covers = [&](const Entry& entry) { return root_to_hub[entry.hub] + entry.distance <= node.distance; };
      if (distance > node.distance || std::ranges::any_of(labels[tail], covers)) continue;

      const auto step = static_cast<std::uint32_t>(steps.size());
      steps.push_back({PackedCell::of(graph.cell(tail)), node.bend, node.next});
      budget.append(labels[tail], {distance, hub, step});
      for (const auto [head, bend] : graph.edges(tail)) {
        const Cost through = distance + graph.cost(tail, head);
        if (through >= nodes[head].distance) continue;
        nodes[head] = {through, bend, step};
        open.push(through, head);
        __builtin_prefetch(&labels[head]);
        __builtin_prefetch(graph.edges(head).data());
      }
    }
    for (const Entry& entry : labels[root]) root_to_hub[entry.hub] = kUnreached;
  }

  // The labels of a large map do not fit the cache.
  void prefetch_label(SubgoalId subgoal) const {
    constexpr std::size_t kEntriesPerLine = 64 / sizeof(Entry);
    const std::vector<Entry>& label = labels[subgoal];
    for (std::size_t i = 0; i <= label.size(); i += kEntriesPerLine) __builtin_prefetch(label.data() + i);
  }

  const SubgoalGraph& graph;
  MemoryBudget& budget;
  IdVector<SubgoalId, std::vector<Entry>> labels = decltype(labels)(graph.subgoal_count());
  BudgetedArray<Step> steps{budget};

  std::vector<Cost> root_to_hub = std::vector(graph.subgoal_count(), kUnreached);
  StampedArray<SubgoalId, Node> nodes{graph.subgoal_count()};
  MinHeap<Cost, SubgoalId> open;
};

}  // namespace

SubgoalLabels::SubgoalLabels(World& world, std::size_t max_megabytes) {
  const auto& graph = world.index<SubgoalGraph>();
  const auto& hierarchy = world.index<ContractionHierarchy>();
  hubs_.assign(hierarchy.by_rank().rbegin(), hierarchy.by_rank().rend());

  // The limit also covers the indexes under this one, and the arrays with an item for each subgoal.
  constexpr std::size_t kBytesPerSubgoal = 100;
  MemoryBudget budget(max_megabytes);
  budget.spend(graph.size().bytes + hierarchy.size().bytes + world.index<SubgoalLinks>(max_megabytes).size().bytes +
               hubs_.size() * kBytesPerSubgoal);
  PrunedLabelling labelling{graph, budget};
  BuildProgress progress(world.monitor(), "labelling subgoals", hubs_.size());
  for (std::uint32_t hub = 0; hub < hubs_.size(); ++hub) {
    labelling.add_hub(hub, hubs_[hub]);
    progress.advance();
  }

  BudgetedArray<std::uint32_t> starts(budget, 1);
  BudgetedArray<Entry> entries(budget);
  for (const std::vector<Entry>& label : labelling.labels) {
    for (const Entry& entry : label) entries.push_back(entry);
    starts.push_back(static_cast<std::uint32_t>(entries.size()));
  }
  starts_ = starts.release();
  entries_ = entries.release();
  steps_ = labelling.steps.release();
}

}  // namespace navbench
