// Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013), in an order drawn from sampled shortest-path trees.

#include "algorithms/plane/hub/hub_labels.hpp"

#include <algorithm>
#include <limits>

#include "core/base/min_heap.hpp"
#include "core/base/random.hpp"
#include "core/base/stamped.hpp"

namespace navbench {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

class CornerDijkstra {
 public:
  explicit CornerDijkstra(const CornerViews& graph) : graph_(graph), nodes_(graph.corners.size()) {}

  // `settle(corner, parent, distance)` says whether to go on from the corner.
  template <class Settle>
  void run(CornerId source, Settle settle) {
    nodes_.reset();
    nodes_[source].distance = 0;
    for (open_.push(0, source); !open_.empty();) {
      const auto [distance, corner] = open_.pop();
      if (distance > nodes_[corner].distance || !settle(corner, nodes_[corner].parent, distance)) continue;
      for (const auto& [next, length] : graph_.links[number(corner)]) {
        if (distance + length >= nodes_[next].distance) continue;
        nodes_[next] = {distance + length, corner};
        open_.push(distance + length, next);
      }
    }
  }

 private:
  struct Node {
    double distance = kFar;
    CornerId parent = kNo<CornerId>;
  };

  const CornerViews& graph_;
  StampedArray<CornerId, Node> nodes_;
  MinHeap<double, CornerId> open_;
};

// A shortest-path tree, from which the paths through chosen hubs are struck out.
class SampleTree {
 public:
  using Scores = IdVector<CornerId, std::int64_t>;

  struct Node {
    CornerId parent = kNo<CornerId>;
    CornerId child = kNo<CornerId>;
    CornerId sibling = kNo<CornerId>;
    std::int32_t paths = 0;  // from the root through here, and through no hub yet
  };

  // It borrows a node for each corner.
  SampleTree(CornerDijkstra& dijkstra, CornerId root, Scores& scores, std::span<Node> nodes) : nodes_(nodes) {
    std::vector<CornerId> settled;
    dijkstra.run(root, [&](CornerId corner, CornerId parent, double) {
      node(corner) = {parent, kNo<CornerId>, kNo<CornerId>, 1};
      if (parent != kNo<CornerId>) node(corner).sibling = std::exchange(node(parent).child, corner);
      settled.push_back(corner);
      return true;
    });
    for (std::size_t i = settled.size(); i-- > 1;) {
      node(node(settled[i]).parent).paths += node(settled[i]).paths;
      scores[settled[i]] += node(settled[i]).paths;
    }
  }

  // A root is on all of its tree's paths by the luck of the draw, so it gets no score for them.
  void strike_out(CornerId hub, Scores& scores, std::vector<CornerId>& pending) {
    const std::int32_t covered = node(hub).paths;
    if (covered == 0) return;
    const auto lower = [&](CornerId corner, std::int32_t paths) {
      node(corner).paths -= paths;
      if (node(corner).parent != kNo<CornerId>) scores[corner] -= paths;
    };
    for (CornerId above = node(hub).parent; above != kNo<CornerId>; above = node(above).parent) lower(above, covered);
    for (pending.assign(1, hub); !pending.empty();) {
      const CornerId corner = pending.back();
      pending.pop_back();
      lower(corner, node(corner).paths);
      for (CornerId child = node(corner).child; child != kNo<CornerId>; child = node(child).sibling) {
        if (node(child).paths > 0) pending.push_back(child);
      }
    }
  }

 private:
  Node& node(CornerId corner) const { return nodes_[number(corner)]; }

  std::span<Node> nodes_;
};

// Greedily, the corner on the most sampled paths that no earlier one covers.
std::vector<CornerId> order_by_importance(const CornerViews& graph, CornerDijkstra& dijkstra, MemoryBudget& budget,
                                          const BuildMonitor& monitor) {
  constexpr std::size_t kMaxTrees = 256;
  constexpr std::size_t kMaxTreeNodes = 4'000'000;
  const std::size_t count = graph.corners.size();
  std::vector<CornerId> roots;
  SampleTree::Scores scores;
  for (const CornerId corner : graph.corners.ids()) {
    roots.push_back(corner);
    scores.push_back(std::ssize(graph.links[number(corner)]));
  }
  Random random(1);
  random.shuffle(roots);
  const std::size_t tree_count = count == 0 ? 0 : std::min({kMaxTrees, count, (kMaxTreeNodes + count - 1) / count});
  const BudgetedArray<SampleTree::Node> nodes(budget, tree_count * count);
  BuildProgress progress(monitor, "ranking corners", tree_count + count);
  std::vector<SampleTree> trees;
  trees.reserve(tree_count);
  for (std::size_t i = 0; i < tree_count; ++i) {
    trees.emplace_back(dijkstra, roots[i], scores, std::span(nodes).subspan(i * count, count));
    progress.advance();
  }

  // Scores only fall, so one that is still right when it surfaces is the highest.
  MinHeap<std::int64_t, CornerId> candidates;
  for (const CornerId corner : roots) candidates.push(-scores[corner], corner);
  std::vector<CornerId> order;
  std::vector<CornerId> pending;
  while (!candidates.empty()) {
    const auto [key, corner] = candidates.pop();
    if (key != -scores[corner]) {
      candidates.push(-scores[corner], corner);
      continue;
    }
    order.push_back(corner);
    for (SampleTree& tree : trees) tree.strike_out(corner, scores, pending);
    progress.advance();
  }
  return order;
}

}  // namespace

HubLabels::HubLabels(const CornerViews& graph, MemoryBudget& budget, const BuildMonitor& monitor)
    : of_corner(graph.corners.size()), hops(budget) {
  CornerDijkstra dijkstra(graph);
  by_rank = order_by_importance(graph, dijkstra, budget, monitor);
  std::vector<double> from_hub(by_rank.size(), kFar);  // by rank
  BuildProgress progress(monitor, "labelling corners", by_rank.size());
  for (std::uint32_t rank = 0; rank < by_rank.size(); ++rank) {
    progress.advance();
    for (const Label& label : of_corner[by_rank[rank]]) from_hub[label.hub] = label.distance;
    dijkstra.run(by_rank[rank], [&](CornerId corner, CornerId parent, double distance) {
      const auto covers = [&](const Label& label) {
        return from_hub[label.hub] + label.distance <= distance * (1 + 1e-13);
      };
      if (std::ranges::any_of(of_corner[corner], covers)) return false;
      const HopId onward = parent == kNo<CornerId> ? kNo<HopId> : of_corner[parent].back().hop;
      budget.append(of_corner[corner], {rank, static_cast<HopId>(hops.size()), distance});
      hops.push_back({graph.corners[corner].point, onward});
      longest_distance = std::max(longest_distance, distance);
      return true;
    });
    for (const Label& label : of_corner[by_rank[rank]]) from_hub[label.hub] = kFar;
  }
}

}  // namespace navbench
