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

  // `settle(corner, parent, distance)` says whether to go on from the corner. `expect(corner)` comes a step before it.
  template <class Expect, class Settle>
  void run(CornerId source, Expect expect, Settle settle) {
    nodes_.reset();
    nodes_[source].distance = 0;
    for (open_.push(0, source); !open_.empty();) {
      const auto [distance, corner] = open_.pop();
      if (!open_.empty()) expect(open_.top().value);
      if (distance > nodes_[corner].distance || !settle(corner, nodes_[corner].parent, distance)) continue;
      for (const auto& [next, length] : graph_.links[number(corner)]) {
        if (distance + length >= nodes_[next].distance) continue;
        nodes_[next] = {distance + length, corner};
        open_.push(distance + length, next);
        __builtin_prefetch(graph_.links[number(next)].data());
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

// Goes no further from a corner whose distance the hubs so far give.
class PrunedSearch {
 public:
  PrunedSearch(const CornerViews& graph, const HubLabels& labels)
      : labels_(labels), dijkstra_(graph), from_hub_(graph.corners.size(), kFar) {}

  // Calls visit(corner, parent, distance) for each corner that is not pruned, parents first.
  template <class Visit>
  void run(CornerId source, Visit visit) {
    for (const HubLabels::Label& label : labels_.of_corner[source]) from_hub_[label.hub] = label.distance;
    // The labels of a large map do not fit the cache.
    const auto prefetch_labels = [&](CornerId corner) {
      constexpr std::size_t kLabelsPerLine = 64 / sizeof(HubLabels::Label);
      const std::vector<HubLabels::Label>& labels = labels_.of_corner[corner];
      for (std::size_t i = 0; i < labels.size(); i += kLabelsPerLine) __builtin_prefetch(&labels[i]);
    };
    dijkstra_.run(source, prefetch_labels, [&](CornerId corner, CornerId parent, double distance) {
      const auto covers = [&](const HubLabels::Label& label) {
        return from_hub_[label.hub] + label.distance <= distance * (1 + 1e-13);
      };
      if (std::ranges::any_of(labels_.of_corner[corner], covers)) return false;
      visit(corner, parent, distance);
      return true;
    });
    for (const HubLabels::Label& label : labels_.of_corner[source]) from_hub_[label.hub] = kFar;
  }

 private:
  const HubLabels& labels_;
  CornerDijkstra dijkstra_;
  std::vector<double> from_hub_;  // by rank
};

// Trees of the shortest paths that pass no hub yet, from which the paths through each new hub are struck out. The score
// of a corner is the number of paths through it, and its number of links decides between equal ones.
class SampleTrees {
 public:
  SampleTrees(const CornerViews& graph, MemoryBudget& budget)
      : graph_(graph), nodes_(budget), corners_(graph.corners.size()) {}

  void clear() {
    node_count_ = path_count_ = 0;
    for (const CornerId corner : corners_.ids()) corners_[corner] = {std::ssize(graph_.links[number(corner)])};
  }

  std::int64_t score(CornerId corner) const { return corners_[corner].score; }
  std::size_t path_count() const { return path_count_; }

  void add_tree(PrunedSearch& search, CornerId root) {
    const std::size_t first = node_count_;
    search.run(root, [&](CornerId corner, CornerId parent, double /*distance*/) {
      if (node_count_ == nodes_.size()) nodes_.push_back({});
      const auto id = static_cast<NodeId>(node_count_++);
      Node& added = node(id) = {corner, std::exchange(corners_[corner].newest, id)};
      if (parent == kNo<CornerId>) return;
      added.parent = corners_[parent].newest;
      added.sibling = std::exchange(node(added.parent).child, id);
    });
    for (std::size_t i = node_count_; i-- > first + 1;) {
      node(nodes_[i].parent).paths += nodes_[i].paths;
      corners_[nodes_[i].corner].score += nodes_[i].paths;
    }
    path_count_ += node_count_ - first;
  }

  void strike_out(CornerId hub) {
    for (NodeId id = corners_[hub].newest; id != kNo<NodeId>; id = node(id).older) {
      if (node(id).paths > 0) strike_out_subtree(id);
    }
  }

 private:
  enum class NodeId : std::uint32_t {};
  struct Node {
    CornerId corner;
    NodeId older;  // of the same corner, in another tree
    NodeId parent = kNo<NodeId>;
    NodeId child = kNo<NodeId>;
    NodeId sibling = kNo<NodeId>;
    std::int32_t paths = 1;  // from the root through here, and through no hub yet
  };
  struct OfCorner {
    std::int64_t score = 0;
    NodeId newest = kNo<NodeId>;
  };

  Node& node(NodeId id) const { return nodes_[number(id)]; }

  // A root is on all of its tree's paths by the luck of the draw, so it gets no score for them.
  void lower(NodeId id, std::int32_t paths) {
    node(id).paths -= paths;
    if (node(id).parent != kNo<NodeId>) corners_[node(id).corner].score -= paths;
  }

  void strike_out_subtree(NodeId top) {
    const std::int32_t covered = node(top).paths;
    path_count_ -= covered;
    for (NodeId above = node(top).parent; above != kNo<NodeId>; above = node(above).parent) lower(above, covered);
    for (pending_.assign(1, top); !pending_.empty();) {
      const NodeId id = pending_.back();
      pending_.pop_back();
      lower(id, node(id).paths);
      for (NodeId child = node(id).child; child != kNo<NodeId>; child = node(child).sibling) {
        if (node(child).paths > 0) pending_.push_back(child);
      }
    }
  }

  const CornerViews& graph_;
  BudgetedArray<Node> nodes_;
  std::size_t node_count_ = 0;
  IdVector<CornerId, OfCorner> corners_;
  std::size_t path_count_ = 0;
  std::vector<NodeId> pending_;
};

}  // namespace

// The next hub is the corner on the most sampled paths. Once few of those are left, they say little, and a new sample
// is drawn (Delling, Goldberg, Pajor and Werneck, 2014). Its trees are smaller, so it has more of them.
HubLabels::HubLabels(const CornerViews& graph, MemoryBudget& budget, const BuildMonitor& monitor)
    : of_corner(graph.corners.size()), hops(budget) {
  const std::size_t count = graph.corners.size();
  // A larger sample shortens the labels, and a small map can afford one.
  const std::size_t sample_size = std::clamp<std::size_t>(200'000, 20 * count, 96 * count);
  PrunedSearch search(graph, *this);
  BuildProgress progress(monitor, "labelling corners", count);
  const auto add_hub = [&](CornerId hub) {
    const auto rank = static_cast<std::uint32_t>(by_rank.size());
    by_rank.push_back(hub);
    search.run(hub, [&](CornerId corner, CornerId parent, double distance) {
      const HopId onward = parent == kNo<CornerId> ? kNo<HopId> : of_corner[parent].back().hop;
      budget.append(of_corner[corner], {rank, static_cast<HopId>(hops.size()), distance});
      hops.push_back({graph.corners[corner].point, onward});
      longest_distance = std::max(longest_distance, distance);
    });
    progress.advance();
  };

  Random random(1);
  SampleTrees trees(graph, budget);
  std::vector<CornerId> left;
  for (const CornerId corner : graph.corners.ids()) left.push_back(corner);
  while (!left.empty()) {
    random.shuffle(left);
    trees.clear();
    std::size_t roots = 0;
    while (roots < left.size() && trees.path_count() < sample_size) {
      // In sorted batches, since small trees that follow each other then share the cache.
      const std::span batch = std::span(left).subspan(roots, std::min(roots / 4 + 1, left.size() - roots));
      std::ranges::sort(batch);
      for (const CornerId root : batch) {
        trees.add_tree(search, root);
        progress.advance(0);
      }
      roots += batch.size();
    }
    const std::size_t min_paths = roots == left.size() ? 0 : sample_size / 8;

    // Scores only fall, so one that is still right when it surfaces is the highest.
    MinHeap<std::int64_t, CornerId> candidates;
    for (const CornerId corner : left) candidates.push(-trees.score(corner), corner);
    while (!candidates.empty() && trees.path_count() >= min_paths) {
      const auto [key, corner] = candidates.pop();
      if (key != -trees.score(corner)) {
        candidates.push(-trees.score(corner), corner);
        continue;
      }
      add_hub(corner);
      trees.strike_out(corner);
    }
    for (left.clear(); !candidates.empty();) left.push_back(candidates.pop().value);
  }
}

}  // namespace navbench
