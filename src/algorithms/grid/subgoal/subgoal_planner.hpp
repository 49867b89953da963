#pragma once

#include "algorithms/grid/subgoal/editable_subgoal_graph.hpp"
#include "algorithms/grid/subgoal/subgoal_links.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {

// What the three searches of a subgoal graph share: the path that needs no subgoal, and the links of the two ends.
class SubgoalPlanner : public GridPlanner {
 protected:
  using Turns = std::vector<PackedCell>;

  struct Ends {
    Cell start;
    Cell goal;
    std::span<const SubgoalId> after_start;
    std::span<const SubgoalId> before_goal;
  };

  SubgoalPlanner(World& world, const Settings& settings)
      : GridPlanner(world),
        bitmaps_(world.index<JumpBitmaps>()),
        editable_(world.expects_edits() && settings.text("index") == "plain" ? &world.index<EditableSubgoalGraph>()
                                                                             : nullptr),
        graph_(editable_ != nullptr ? *editable_ : world.index<SubgoalGraph>()),
        links_(editable_ != nullptr ? nullptr : &world.index<SubgoalLinks>(settings.count("memory"))) {}

  // Appends the cells at which the path may turn, from its first subgoal to its last. False where time ran out.
  virtual bool search(const Ends& ends, const SearchClock& clock, SearchStatistics& statistics, Turns& turns) = 0;
  // The subgoals that the last search expanded.
  virtual std::vector<SubgoalId> expanded() const = 0;

  const SubgoalGraph& graph() const { return graph_; }

  Expansion describe(SubgoalId subgoal, SubgoalId parent, Cost g, Cost f) const {
    return {number(subgoal),
            number(parent),
            {graph_.cell(subgoal).centre()},
            graph_.octile().in_cells(g),
            graph_.octile().in_cells(f)};
  }

 private:
  bool connect(const Request& request, Answer& answer) final {
    Ends ends{request.start, request.goal};
    turns_.clear();
    if (!is_direct(ends.start, ends.goal, [&](unsigned side) { return bitmaps_.free_steps(ends.goal, side); })) {
      ends.after_start = links_of(ends.start, scanned_[0]);
      ends.before_goal = links_of(ends.goal, scanned_[1]);
      add_direct_links(ends);
      if (!search(ends, request.clock, answer.statistics, turns_)) return false;
    }

    write_path(ends, answer.path.points);
    answer.proven = true;
    return true;
  }

  std::span<const SubgoalId> links_of(Cell end, std::vector<SubgoalId>& scanned) const {
    if (links_ != nullptr) return links_->of(map().id(end));
    editable_->find_links(end, scanned);
    return scanned;
  }

  // Many bends are at a subgoal, in no pattern, so a repeated cell is overwritten and not branched on.
  void write_path(const Ends& ends, std::vector<Point>& points) const {
    points.resize(turns_.size() + 4);
    Point* end = points.data();
    *end++ = ends.start.centre();
    auto walk_to = [&end, last = std::bit_cast<std::uint32_t>(PackedCell::of(ends.start))](PackedCell cell) mutable {
      *end = cell.cell().centre();
      end += std::bit_cast<std::uint32_t>(cell) != last ? 1 : 0;
      last = std::bit_cast<std::uint32_t>(cell);
    };
    walk_to(PackedCell::of(graph_.bend(ends.start, turns_.empty() ? ends.goal : turns_.front().cell())));
    for (const PackedCell turn : turns_) walk_to(turn);
    if (!turns_.empty()) walk_to(PackedCell::of(graph_.bend(ends.goal, turns_.back().cell())));
    walk_to(PackedCell::of(ends.goal));
    points.resize(std::max<std::ptrdiff_t>(end - points.data(), 2));
  }

  // Whether the canonical runs between two cells are free. `clearance(side)` is that of the second.
  template <class Clearance>
  bool is_direct(Cell from, Cell to, Clearance clearance) const {
    const StraightRun last = graph_.last_run_backward(from, to);
    if (last.steps > clearance(last.direction)) return false;
    const StraightRun leading = graph_.leading_run(from, to);
    return leading.steps <= bitmaps_.free_steps(from, leading.direction);
  }

  // The path from the goal may pass the first subgoal of the start before it meets a jump point of its own.
  void add_direct_links(Ends& ends) {
    before_goal_.clear();
    for (const SubgoalId first : ends.after_start) {
      if (is_direct(ends.goal, graph_.cell(first), [&](unsigned side) { return graph_.clearance(first, side); }))
        before_goal_.push_back(first);
    }
    if (before_goal_.empty()) return;
    before_goal_.insert(before_goal_.end(), ends.before_goal.begin(), ends.before_goal.end());
    ends.before_goal = before_goal_;
  }

  void sketch(Sketch& sketch) final {
    if (turns_.empty()) return;
    for (const SubgoalId subgoal : expanded()) sketch.expanded.push_back({graph_.cell(subgoal).centre()});
  }

  const JumpBitmaps& bitmaps_;
  const EditableSubgoalGraph* editable_;  // either this or the links are null
  const SubgoalGraph& graph_;
  const SubgoalLinks* links_;
  std::array<std::vector<SubgoalId>, 2> scanned_;
  std::vector<SubgoalId> before_goal_;
  Turns turns_;
};

std::unique_ptr<Planner> make_plain_subgoal_search(World& world, const Settings& settings);
std::unique_ptr<Planner> make_upward_search(World& world, const Settings& settings);
std::unique_ptr<Planner> make_label_search(World& world, const Settings& settings);

}  // namespace navbench
