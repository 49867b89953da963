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

  SampleTree(CornerDijkstra& dijkstra, CornerId root, Scores& scores) : nodes_(scores.size()) {
    std::vector<CornerId> settled;
    dijkstra.run(root, [&](CornerId corner, CornerId parent, double) {
      nodes_[corner] = {parent, kNo<CornerId>, kNo<CornerId>, 1};
      if (parent != kNo<CornerId>) nodes_[corner].sibling = std::exchange(nodes_[parent].child, corner);
      settled.push_back(corner);
      return true;
    });
    for (std::size_t i = settled.size(); i-- > 1;) {
      nodes_[nodes_[settled[i]].parent].paths += nodes_[settled[i]].paths;
      scores[settled[i]] += nodes_[settled[i]].paths;
    }
  }

  // A root is on all of its tree's paths by the luck of the draw, so it gets no score for them.
  void strike_out(CornerId hub, Scores& scores, std::vector<CornerId>& pending) {
    const std::int32_t covered = nodes_[hub].paths;
    if (covered == 0) return;
    const auto lower = [&](CornerId corner, std::int32_t paths) {
      nodes_[corner].paths -= paths;
      if (nodes_[corner].parent != kNo<CornerId>) scores[corner] -= paths;
    };
    for (CornerId above = nodes_[hub].parent; above != kNo<CornerId>; above = nodes_[above].parent)
      lower(above, covered);
    for (pending.assign(1, hub); !pending.empty();) {
      const CornerId corner = pending.back();
      pending.pop_back();
      lower(corner, nodes_[corner].paths);
      for (CornerId child = nodes_[corner].child; child != kNo<CornerId>; child = nodes_[child].sibling) {
        if (nodes_[child].paths > 0) pending.push_back(child);
      }
    }
  }

 private:
  struct Node {
    CornerId parent = kNo<CornerId>;
    CornerId child = kNo<CornerId>;
    CornerId sibling = kNo<CornerId>;
    std::int32_t paths = 0;  // from the root through here, and through no hub yet
  };

  IdVector<CornerId, Node> nodes_;
};

// Greedily, the corner on the most sampled paths that no earlier one covers.
std::vector<CornerId> order_by_importance(const CornerViews& graph, CornerDijkstra& dijkstra) {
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
  std::vector<SampleTree> trees;
  while (trees.size() < std::min(kMaxTrees, count) && trees.size() * count < kMaxTreeNodes) {
    trees.emplace_back(dijkstra, roots[trees.size()], scores);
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
  }
  return order;
}

}  // namespace

HubLabels::HubLabels(const CornerViews& graph, MemoryBudget& budget, const BuildMonitor& monitor)
    : of_corner(graph.corners.size()) {
  CornerDijkstra dijkstra(graph);
  by_rank = order_by_importance(graph, dijkstra);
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
      budget.spend(sizeof(Label) + sizeof(Hop));
      const HopId onward = parent == kNo<CornerId> ? kNo<HopId> : of_corner[parent].back().hop;
      of_corner[corner].push_back({rank, hops.add({graph.corners[corner].point, onward}), distance});
      longest_distance = std::max(longest_distance, distance);
      return true;
    });
    for (const Label& label : of_corner[by_rank[rank]]) from_hub[label.hub] = kFar;
  }
}

}  // namespace navbench
