// Triangulation Reduction A* (Demyen and Buro, 2006): a channel grows by one corridor at a time, from junction to
// junction. Trees are entered only to leave the start and to reach the goal.

#include <algorithm>
#include <array>
#include <functional>

#include "algorithms/plane/tra/channel_search.hpp"
#include "algorithms/plane/tra/reduction.hpp"

namespace navbench {
namespace {

class ReductionAStar final : public MeshPlanner {
 public:
  ReductionAStar(World& world, const Settings& settings)
      : MeshPlanner(world), reduction_(world.index<Reduction>()), search_(nav(), settings) {}

 private:
  using NodeId = ChannelSearch::NodeId;
  using Corridor = Reduction::Corridor;

  // The end of a channel as it grows. `entry` is none while it is still in the start's triangle.
  struct Head {
    Funnel funnel{};
    EdgeId entry = kNo<EdgeId>;
  };

  bool connect(const MeshQuery& query, const SearchClock& clock, Answer& answer) override {
    query_ = query;
    search_.begin(query, clock, answer);
    const TriangleId start_root = reduction_.place(query.start.triangle).root;
    goal_root_ = reduction_.place(query.goal.triangle).root;
    if (start_root == goal_root_) offer_way_within_tree();
    // A point has no better way than that; a disc may have, where a corner is close outside the tree.
    if (start_root != goal_root_ || query.radius > 0) leave_start(start_root);
    return search_.run([&](NodeId id) { expand(id); }, std::bind_front(&ReductionAStar::unfold, this));
  }

  void sketch(Sketch& sketch) override {
    sketch_channel(search_.sketch(std::bind_front(&ReductionAStar::unfold, this), sketch), sketch);
  }

  // Up from both ends to where they meet. No choke can be in the way: there is no other route, and a path exists.
  void offer_way_within_tree() {
    within_tree_.clear();
    descent_.clear();
    for (TriangleId up = query_.start.triangle, down = query_.goal.triangle; up != down;) {
      const bool start_is_deeper = reduction_.place(up).depth >= reduction_.place(down).depth;
      TriangleId& deeper = start_is_deeper ? up : down;
      const EdgeId to_root = reduction_.place(deeper).to_root;
      (start_is_deeper ? within_tree_ : descent_).push_back(start_is_deeper ? to_root : mesh().twin(to_root));
      deeper = triangle_of(to_root);
    }
    within_tree_.insert(within_tree_.end(), descent_.rbegin(), descent_.rend());
    if (within_tree_.empty()) return;
    Head head;
    for (const EdgeId entry : within_tree_) cross(head, entry);
    search_.offer(ChannelSearch::kRoot, kNo<EdgeId>, head.entry, head.funnel);
  }

  void leave_start(TriangleId start_root) {
    if (reduction_.place(start_root).degree < 2) return;
    if (!climb(query_.start.triangle, ascent_) || !climb(query_.goal.triangle, descent_)) return;
    std::ranges::reverse(descent_);
    for (EdgeId& edge : descent_) edge = mesh().twin(edge);
    find_goal_gates();

    Head head;
    for (const EdgeId entry : ascent_) cross(head, entry);
    for (const EdgeId way_out : edges_of(start_root)) follow_corridor(ChannelSearch::kRoot, head, way_out);
  }

  // False where a choke lies between the triangle and its root.
  bool climb(TriangleId triangle, std::vector<EdgeId>& edges) const {
    edges.clear();
    for (EdgeId up = reduction_.place(triangle).to_root; up != kNo<EdgeId>;
         up = reduction_.place(triangle_of(up)).to_root) {
      if (is_choked(up)) return false;
      edges.push_back(up);
    }
    return true;
  }

  // The goal's root, unless it is a junction, is entered by one step in each direction of its corridor.
  void find_goal_gates() {
    goal_gates_ = {};
    if (reduction_.place(goal_root_).degree == 3) return;
    std::size_t found = 0;
    for (const EdgeId entry : edges_of(goal_root_)) {
      if (reduction_.position(entry).corridor != kNo<CorridorId>) goal_gates_[found++] = reduction_.position(entry);
    }
  }

  void expand(NodeId id) {
    const Head head{search_.node(id).funnel, search_.node(id).entry};
    // A disc's channel may have stopped at the goal short of a junction. The one that passes by is another node.
    const auto [corridor, step] = reduction_.position(head.entry);
    if (corridor == kNo<CorridorId> || step != reduction_.corridor(corridor).last_step) return;
    follow_corridor(id, head, next(head.entry));
    follow_corridor(id, head, previous(head.entry));
  }

  void follow_corridor(NodeId parent, Head head, EdgeId way_out) {
    if (mesh().is_wall(way_out)) return;
    const EdgeId first = mesh().twin(way_out);
    const auto [id, from] = reduction_.position(first);
    if (id == kNo<CorridorId>) return;
    const Corridor& corridor = reduction_.corridor(id);
    const auto* const gate = std::ranges::find(goal_gates_, id, &Reduction::Position::corridor);
    if (gate != goal_gates_.end() && (gate->step >= from || reduction_.is_closed(corridor))) {
      offer_way_to_goal(parent, head, corridor, from, gate->step);
      if (query_.radius == 0) return;
    }
    if (from == corridor.first_step) {
      if (corridor.choke < query_.width) return;
      cross(head, first);
      reduction_.hourglasses().carry(corridor.hourglass, search_.chains(), head.funnel);
    } else if (!walk(head, corridor, from, corridor.last_step)) {
      return;
    }
    search_.offer(parent, first, reduction_.step(corridor.last_step).entry, head.funnel);
  }

  // On a ring or a loop, a gate behind the head is reached the other way round.
  void offer_way_to_goal(NodeId parent, Head head, const Corridor& corridor, std::uint32_t from, std::uint32_t gate) {
    const bool passable = gate >= from ? walk(head, corridor, from, gate)
                                       : walk(head, corridor, from, corridor.last_step) &&
                                             walk(head, corridor, corridor.first_step, gate);
    if (!passable) return;
    for (const EdgeId entry : descent_) cross(head, entry);
    search_.offer(parent, reduction_.step(from).entry, head.entry, head.funnel);
  }

  // False at a choke.
  bool walk(Head& head, const Corridor& corridor, std::uint32_t first_step, std::uint32_t last_step) {
    for (std::uint32_t step = first_step; corridor.choke < query_.width && step <= last_step; ++step) {
      if (is_choked(reduction_.step(step).entry)) return false;
    }
    cross(head, reduction_.step(first_step).entry);
    for (std::uint32_t step = first_step + 1; step <= last_step; ++step) {
      search_.chains().add(head.funnel, reduction_.step(step).added);
    }
    head.entry = reduction_.step(last_step).entry;
    return true;
  }

  void cross(Head& head, EdgeId entry) {
    if (head.entry == kNo<EdgeId>) {
      head.funnel = search_.chains().open(mesh(), entry);
    } else {
      search_.chains().add(head.funnel, vertex_between(mesh(), head.entry, entry));
    }
    head.entry = entry;
  }

  bool is_choked(EdgeId edge) const { return query_.width > 0 && nav().width(edge) < query_.width; }

  void unfold(NodeId id, std::vector<EdgeId>& channel) const {
    const ChannelSearch::Node& node = search_.node(id);
    if (node.first == kNo<EdgeId>) {
      channel = within_tree_;
      return;
    }
    if (node.parent == ChannelSearch::kRoot) channel = ascent_;
    const bool descends = triangle_of(node.entry) == query_.goal.triangle;
    const TriangleId end = descends ? goal_root_ : triangle_of(node.entry);
    const Corridor& corridor = reduction_.corridor(reduction_.position(node.first).corridor);
    for (std::uint32_t step = reduction_.position(node.first).step;;
         step = step == corridor.last_step ? corridor.first_step : step + 1) {
      channel.push_back(reduction_.step(step).entry);
      if (triangle_of(channel.back()) == end) break;
    }
    if (descends) channel.insert(channel.end(), descent_.begin(), descent_.end());
  }

  const Reduction& reduction_;
  ChannelSearch search_;

  MeshQuery query_;
  TriangleId goal_root_ = kNo<TriangleId>;
  std::array<Reduction::Position, 2> goal_gates_;
  std::vector<EdgeId> ascent_;   // from the start to its root
  std::vector<EdgeId> descent_;  // from the goal's root to the goal
  std::vector<EdgeId> within_tree_;
};

}  // namespace

Algorithm tra_algorithm() {
  return {"tra",
          Model::plane,
          "TRA*: anytime search over the junctions of the reduced triangulation",
          "optimal where proven; f=inf goes on until then",
          kInfinity,
          ChannelSearch::parameters(),
          construct<ReductionAStar>};
}

}  // namespace navbench
