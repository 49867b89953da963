#include "algorithms/grid/subgoal/subgoal_planner.hpp"
#include "core/base/min_heap.hpp"
#include "core/base/stamped.hpp"

namespace navbench {
namespace {

// A heap that items at the current f bypass. On game maps, the search measured 4% longer with the heap alone.
template <class Item>
class HeapQueue {
 public:
  static constexpr std::size_t kEntryBytes = sizeof(typename MinHeap<Cost, Item>::Entry);

  void clear(Cost f) {
    current_f_ = f;
    current_.clear();
    heap_.clear();
  }

  void push(Cost f, Item item) {
    if (f == current_f_) {
      current_.push_back(item);
    } else {
      heap_.push(f, item);
    }
  }

  Item pop() {
    // An inconsistent heuristic may have pushed something below the current f.
    if (!current_.empty() && (heap_.empty() || heap_.top().key >= current_f_)) {
      const Item item = current_.back();
      current_.pop_back();
      return item;
    }
    const auto least = heap_.pop();
    if (current_.empty()) current_f_ = least.key;
    return least.value;
  }

  std::size_t size() const { return current_.size() + heap_.size(); }

 private:
  Cost current_f_ = 0;
  std::vector<Item> current_;
  MinHeap<Cost, Item> heap_;
};

// A* on the subgoal graph. The last edge of a path costs its heuristic, so the first subgoal to be expanded that is
// linked to the goal ends the search.
class PlainSubgoalSearch final : public SubgoalPlanner {
 public:
  PlainSubgoalSearch(World& world, const Settings& settings)
      : SubgoalPlanner(world, settings), nodes_(graph().subgoal_count()) {}

 private:
  struct Node {
    Cost g = std::numeric_limits<Cost>::max();
    SubgoalId parent = kNo<SubgoalId>;
    PackedCell bend;  // of the edge from the parent
    bool is_closed = false;
    bool is_before_goal = false;
  };

  bool search(const Ends& ends, const SearchClock& clock, SearchStatistics& statistics, Turns& turns) override {
    const Octile<Cost> octile = graph().octile();
    const auto relax = [&](SubgoalId parent, Cell from, Cost parent_g, SubgoalGraph::Edge edge) {
      const Cell cell = graph().cell(edge.head);
      const Cost g = parent_g + octile(from, cell);
      Node& node = nodes_[edge.head];
      if (g >= node.g) return;
      node = {g, parent, edge.bend, false, node.is_before_goal};
      open_.push(g + octile(cell, ends.goal), edge.head);
      ++statistics.generated;
    };
    nodes_.reset();
    closed_.clear();
    open_.clear(octile(ends.start, ends.goal));
    for (const SubgoalId last : before_goal(ends)) nodes_[last].is_before_goal = true;
    // Without the table, trying each expanded subgoal is cheaper than a scan from the goal.
    const int reach = has_link_table() ? -1 : longest_leading_run(ends.goal);
    for (const SubgoalId first : ends.after_start) relax(kNo<SubgoalId>, ends.start, 0, {first, {}});

    while (true) {
      statistics.note_open(open_.size());
      const SubgoalId current = open_.pop();
      if (std::exchange(nodes_[current].is_closed, true)) continue;
      const Node node = nodes_[current];
      const Cell cell = graph().cell(current);
      closed_.push_back(current);
      if (clock.expired_at(++statistics.expanded,
                           [&] { return describe(current, node.parent, node.g, node.g + octile(cell, ends.goal)); }))
        return false;
      if (node.is_before_goal) break;
      if (graph().leading_run(ends.goal, cell).steps <= reach && leads_straight_to(ends.goal, current)) break;
      for (const SubgoalGraph::Edge edge : graph().edges(current)) relax(current, cell, node.g, edge);
    }

    for (SubgoalId subgoal = closed_.back(); subgoal != kNo<SubgoalId>; subgoal = nodes_[subgoal].parent) {
      turns.push_back(PackedCell::of(graph().cell(subgoal)));
      turns.push_back(nodes_[subgoal].bend);
    }
    turns.pop_back();
    std::ranges::reverse(turns);
    statistics.memory_bytes =
        statistics.generated * decltype(nodes_)::kSlotBytes + statistics.peak_open * decltype(open_)::kEntryBytes;
    return true;
  }

  std::vector<SubgoalId> expanded() const override { return closed_; }

  StampedArray<SubgoalId, Node> nodes_;
  std::vector<SubgoalId> closed_;
  HeapQueue<SubgoalId> open_;
};

}  // namespace

std::unique_ptr<Planner> make_plain_subgoal_search(World& world, const Settings& settings) {
  return construct<PlainSubgoalSearch>(world, settings);
}

}  // namespace navbench
