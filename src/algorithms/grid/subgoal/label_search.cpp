#include "algorithms/grid/subgoal/subgoal_labels.hpp"
#include "algorithms/grid/subgoal/subgoal_planner.hpp"

namespace navbench {
namespace {

// The best hub is the one with the least sum of its distances from the two ends, each by way of a linked subgoal.
class LabelSearch final : public SubgoalPlanner {
 public:
  LabelSearch(World& world, const Settings& settings)
      : SubgoalPlanner(world, settings),
        labels_(world.index<SubgoalLabels>(settings.count("memory"))),
        start_to_hub_(graph().subgoal_count(), kUnreached) {}

 private:
  using Entry = SubgoalLabels::Entry;
  using Step = SubgoalLabels::Step;
  static constexpr Cost kUnreached = std::numeric_limits<Cost>::max() / 4;

  bool search(const Ends& ends, const SearchClock& clock, SearchStatistics& statistics, Turns& turns) override {
    const Octile<Cost> octile = graph().octile();
    Cost* const start_to_hub = start_to_hub_.data();
    std::size_t entries = 0;
    const std::span<const SubgoalId> goal_links = before_goal(ends);
    for (const SubgoalId first : ends.after_start) {
      const Cost link = octile(ends.start, graph().cell(first));
      for (const Entry& entry : labels_.label(first))
        start_to_hub[entry.hub] = std::min(start_to_hub[entry.hub], link + entry.distance);
      entries += labels_.label(first).size();
    }

    Cost best = kUnreached;
    const Entry* to_goal = nullptr;
    for (const SubgoalId last : goal_links) {
      const Cost link = octile(ends.goal, graph().cell(last));
      for (const Entry& entry : labels_.label(last)) {
        const Cost total = start_to_hub[entry.hub] + entry.distance + link;
        to_goal = total < best ? &entry : to_goal;
        best = std::min(best, total);
      }
      entries += labels_.label(last).size();
    }
    assert(to_goal != nullptr);

    const Entry* to_start = nullptr;
    const Cost from_start = start_to_hub[to_goal->hub];
    for (const SubgoalId first : ends.after_start) {
      const Cost rest = from_start - octile(ends.start, graph().cell(first));
      for (const Entry& entry : labels_.label(first)) {
        start_to_hub[entry.hub] = kUnreached;
        if (entry.hub == to_goal->hub && entry.distance == rest) to_start = &entry;
      }
    }
    hub_ = labels_.subgoal_of(to_goal->hub);
    clock.note([&] { return describe(hub_, kNo<SubgoalId>, from_start, best); });

    climb(to_start->step, turns);
    turns.push_back(PackedCell::of(graph().cell(hub_)));
    const auto first_half = static_cast<std::ptrdiff_t>(turns.size());
    climb(to_goal->step, turns);
    std::reverse(turns.begin() + first_half, turns.end());
    statistics.expanded = ends.after_start.size() + goal_links.size();
    statistics.generated = entries;
    statistics.memory_bytes = entries * sizeof(Cost);
    return true;
  }

  // Appends the turns before the hub.
  void climb(std::uint32_t position, Turns& turns) const {
    for (const Step* step = &labels_.step(position); step->next != Step::kAtHub; step = &labels_.step(step->next)) {
      turns.push_back(step->cell);
      turns.push_back(step->bend);
    }
  }

  std::vector<SubgoalId> expanded() const override { return {hub_}; }

  const SubgoalLabels& labels_;
  std::vector<Cost> start_to_hub_;
  SubgoalId hub_{};
};

}  // namespace

std::unique_ptr<Planner> make_label_search(World& world, const Settings& settings) {
  return construct<LabelSearch>(world, settings);
}

}  // namespace navbench
