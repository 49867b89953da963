#pragma once

#include <optional>
#include <vector>

#include "base/min_heap.hpp"
#include "base/stamped.hpp"
#include "navmesh/disc_funnel.hpp"
#include "search/algorithm.hpp"

namespace navbench {

// The anytime search that TA* and TRA* share. A node is a channel from the start; the planner says how channels grow,
// and this class says which to take next and when to stop.
//
// Each node carries the funnel of its channel, so its f is the true length of a point's path up to its portal, and a
// straight line beyond. That is a lower bound for any disc.
class ChannelSearch {
 public:
  enum class NodeId : std::uint32_t {};
  static constexpr NodeId kRoot = kNo<NodeId>;

  struct Node {
    Funnel funnel;
    EdgeId first;  // the first and the last edge that this node adds to its parent's channel
    EdgeId entry;
    NodeId parent;
    TurnId compared_up_to;  // bends up to this one have been compared with other channels'
    double turning;         // at most the sum of the turns before the apex
  };

  static std::vector<Parameter> parameters();

  ChannelSearch(const NavMesh& nav, const Settings& settings);

  void begin(const MeshQuery& query, const SearchClock& clock, Answer& answer);
  FunnelChains& chains() { return chains_; }
  const Node& node(NodeId id) const { return nodes_[id]; }

  // `entry` is none for the channel that never leaves the start's triangle.
  void offer(NodeId parent, EdgeId first, EdgeId entry, const Funnel& funnel);

  // `expand(id)` offers a node's children. `unfold(id, channel)` appends the edges that it adds to its parent's.
  // False where the search stopped before any path.
  template <class Expand, class Unfold>
  bool run(Expand expand, Unfold unfold) {
    while (const auto id = next()) {
      if (reaches_goal(*id)) {
        if (query_.radius > 0) unfold_channel(*id, unfold);
        keep_if_best(*id);
        // A point never gains by leaving the goal's triangle. A disc may, where a corner next to it is in the way.
        if (query_.radius == 0 || nodes_[*id].entry == kNo<EdgeId>) continue;
      }
      if (may_expand(*id)) expand(*id);
    }
    return finish();
  }

  // Sketches the expanded triangles, and returns the channel of the best path.
  template <class Unfold>
  std::span<const EdgeId> sketch(Unfold unfold, Sketch& sketch) {
    for (const TriangleId triangle : nav_.mesh().triangles()) {
      if (expanded_.contains(triangle))
        sketch.expanded.push_back(nav_.mesh().corners(triangle, nav_.lattice().scale()));
    }
    unfold_channel(has_path() ? best_node_ : kRoot, unfold);
    return channel_;
  }

 private:
  using Open = MinHeap<double, NodeId>;

  // Nodes that are set aside, never dropped.
  struct DeferredList {
    bool in_use = false;
    double least_f = kInfinity;
    std::vector<Open::Entry> entries;

    void reset(bool use);
    void put(Open::Entry entry);
    void return_to(Open& open);
  };

  // The shortest known way to bend at a corner.
  struct BestAtCorner {
    double distance = kInfinity;
    LatticePoint from;
  };

  bool has_path() const { return best_length_ < kInfinity; }
  bool can_improve(double f) const { return f < best_length_ * (1 - 1e-12); }
  bool reaches_goal(NodeId id) const {
    return nodes_[id].entry == kNo<EdgeId> || triangle_of(nodes_[id].entry) == query_.goal.triangle;
  }

  std::optional<NodeId> next();
  bool is_dominated(Node& node);
  bool may_expand(NodeId id);
  Expansion describe(NodeId id) const;
  double turning_to_apex(NodeId parent, TurnId apex) const;
  void list_branch(NodeId id);

  template <class Unfold>
  void unfold_channel(NodeId id, Unfold unfold) {
    list_branch(id);
    for (const NodeId step : branch_) unfold(step, channel_);
  }

  void keep_if_best(NodeId id);
  std::size_t memory_bytes() const;
  bool finish();

  const NavMesh& nav_;
  double effort_factor_;
  bool effort_is_time_;
  bool defer_;
  bool prune_;
  std::size_t max_nodes_;
  double max_bytes_;

  MeshQuery query_;
  const SearchClock* clock_ = nullptr;
  Answer* answer_ = nullptr;
  double best_length_ = kInfinity;
  NodeId best_node_ = kRoot;
  double effort_budget_ = kInfinity;
  double current_f_ = 0;
  bool stopped_ = false;

  FunnelChains chains_;
  Arena<NodeId, Node> nodes_;
  Open open_;
  DeferredList deferred_;   // until the first path: their triangle has been expanded
  DeferredList dominated_;  // until nothing else is left: a point has a shorter way to their apex, but a disc may not
  StampedSet<TriangleId> expanded_;
  StampedArray<VertexId, BestAtCorner> best_at_corner_;

  DiscFunnel disc_funnel_;
  std::vector<NodeId> branch_;
  std::vector<EdgeId> channel_;
  std::vector<TurningPoint> turns_;
  Path candidate_;
};

}  // namespace navbench
