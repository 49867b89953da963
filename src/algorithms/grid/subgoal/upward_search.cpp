#include "algorithms/grid/subgoal/contraction_hierarchy.hpp"
#include "algorithms/grid/subgoal/subgoal_planner.hpp"

namespace navbench {
namespace {

// A set of ranks that is taken from the lowest up. A rank that is added meanwhile is above the last one taken.
class RankSet {
 public:
  using Rank = ContractionHierarchy::Rank;

  explicit RankSet(std::size_t rank_count) : words_(rank_count / 64 + 1) {}

  void insert(Rank rank) { words_[number(rank) / 64] |= std::uint64_t{1} << number(rank) % 64; }
  void clear() { std::ranges::fill(words_, 0); }

  // Removes each rank, and calls visit(rank), for as long as that returns true. True where it took them all.
  template <class Visit>
  bool take_all(Visit visit) {
    std::uint64_t* const words = words_.data();
    for (std::size_t word = 0; word < words_.size(); ++word) {
      while (words[word] != 0) {
        const auto rank = static_cast<Rank>(64 * word + std::countr_zero(words[word]));
        words[word] &= words[word] - 1;
        if (!visit(rank)) return false;
      }
    }
    return true;
  }

 private:
  std::vector<std::uint64_t> words_;
};

// The query of a contraction hierarchy (Geisberger and others, 2008): search upward from both ends, take the meeting
// node with the least sum of distances, and unpack the shortcuts on the two ways down.
//
// The paper runs Dijkstra's algorithm from each end. But upward arcs form no cycle, so the distance to a subgoal is
// final once those of lower rank are expanded. This search therefore takes subgoals by rank and needs no queue, and it
// serves both ends at once, one in each half of a vector. Bidirectional A* expands fewer subgoals. It measured up
// to 2.4 times slower, except among random obstacles.
class UpwardSearch final : public SubgoalPlanner {
 public:
  UpwardSearch(World& world, const Settings& settings)
      : SubgoalPlanner(world, settings),
        hierarchy_(world.index<ContractionHierarchy>()),
        nodes_(graph().subgoal_count()),
        open_(graph().subgoal_count()) {}

 private:
  using Rank = ContractionHierarchy::Rank;
  enum Side : unsigned { kFromStart, kFromGoal };

  struct Parent {
    ArcTurns::Id turns;  // of the arc from it
    Rank rank;
  };

  // One for each side. A parent is held as an integer, so that comparing distances can select it.
  using Distances = double __attribute__((vector_size(16)));
  using Parents = std::int64_t __attribute__((vector_size(16)));
  struct Node {
    Distances g{kInfinity, kInfinity};
    Parents parents{};
  };

  [[gnu::flatten]] bool search(const Ends& ends, const SearchClock& clock, SearchStatistics& statistics,
                               Turns& turns) override {
    link(ends.start, ends.after_start, kFromStart);
    link(ends.goal, before_goal(ends), kFromGoal);
    closed_.clear();
    double shortest = kInfinity;
    Rank meeting{};
    const bool is_in_time = open_.take_all([&](Rank tail) {
      closed_.push_back(tail);
      if (clock.expired_at(closed_.size(), [&] { return describe_nearer_end(tail, ends); })) return false;
      // No arc leads here again, so the node is made ready for the next query at once.
      const Distances g = std::exchange(nodes_[tail].g, Node{}.g);
      const double through_tail = g[kFromStart] + g[kFromGoal];
      meeting = through_tail < shortest ? tail : meeting;
      shortest = std::min(shortest, through_tail);
      if (std::min(g[kFromStart], g[kFromGoal]) < shortest) statistics.generated += relax_upward_arcs(tail, g);
      return true;
    });
    if (!is_in_time) return abandon();

    unpack(meeting, kFromStart, turns);
    std::ranges::reverse(turns);
    turns.push_back(cell(meeting));
    unpack(meeting, kFromGoal, turns);
    statistics.expanded = closed_.size();
    statistics.memory_bytes = closed_.size() * sizeof(Node);
    return true;
  }

  // For both sides, without a branch. Returns the number of arcs.
  std::size_t relax_upward_arcs(Rank tail, Distances g) {
    Node* const nodes = nodes_.data();
    const auto arcs = hierarchy_.upward(tail);
    for (const auto& arc : arcs) {
      Node& head = nodes[number(arc.head)];
      const Distances through = g + arc.cost;
      const auto parent = std::bit_cast<std::int64_t>(Parent{arc.turns, tail});
      head.parents = through < head.g ? Parents{parent, parent} : head.parents;
      head.g = through < head.g ? through : head.g;
      open_.insert(arc.head);
    }
    return arcs.size();
  }

  [[gnu::noinline]] bool abandon() {
    std::ranges::fill(nodes_, Node{});
    open_.clear();
    return false;
  }

  [[gnu::noinline]] Expansion describe_nearer_end(Rank rank, const Ends& ends) const {
    const Side side = nodes_[rank].g[kFromStart] <= nodes_[rank].g[kFromGoal] ? kFromStart : kFromGoal;
    const Rank below = parent(rank, side).rank;
    const auto g = static_cast<Cost>(nodes_[rank].g[side]);
    return describe(hierarchy_.subgoal(rank), below == kNo<Rank> ? kNo<SubgoalId> : hierarchy_.subgoal(below), g,
                    g + graph().octile()(cell(rank).cell(), side == kFromStart ? ends.goal : ends.start));
  }

  // An end is no node of the graph, so its search starts from the subgoals that it is linked to.
  void link(Cell end, std::span<const SubgoalId> subgoals, Side side) {
    for (const SubgoalId subgoal : subgoals) {
      const Rank rank = hierarchy_.rank(subgoal);
      nodes_[rank].g[side] = static_cast<double>(graph().octile()(end, graph().cell(subgoal)));
      nodes_[rank].parents[side] = std::bit_cast<std::int64_t>(Parent{ArcTurns::kStraight, kNo<Rank>});
      open_.insert(rank);
    }
  }

  Parent parent(Rank rank, Side side) const { return std::bit_cast<Parent>(std::int64_t{nodes_[rank].parents[side]}); }
  PackedCell cell(Rank rank) const { return PackedCell::of(graph().cell(hierarchy_.subgoal(rank))); }

  // Appends the turns after this subgoal, on the way down to one end.
  void unpack(Rank from, Side side, Turns& turns) const {
    for (Parent below = parent(from, side); below.rank != kNo<Rank>; below = parent(below.rank, side)) {
      hierarchy_.turns().append(ArcTurns::reversed(below.turns), turns);
      turns.push_back(cell(below.rank));
    }
  }

  std::vector<SubgoalId> expanded() const override {
    std::vector<SubgoalId> subgoals(closed_.size());
    std::ranges::transform(closed_, subgoals.begin(), [&](Rank rank) { return hierarchy_.subgoal(rank); });
    return subgoals;
  }

  const ContractionHierarchy& hierarchy_;
  IdVector<Rank, Node> nodes_;  // between queries, none has a distance
  RankSet open_;
  std::vector<Rank> closed_;
};

}  // namespace

std::unique_ptr<Planner> make_upward_search(World& world, const Settings& settings) {
  return construct<UpwardSearch>(world, settings);
}

}  // namespace navbench
