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

  // Whether the canonical runs from the goal to the subgoal are free.
  bool leads_straight_to(Cell goal, SubgoalId subgoal) const {
    return is_direct(goal, graph_.cell(subgoal), [&](unsigned side) { return graph_.clearance(subgoal, side); });
  }

  // The most steps that a leading run from the cell can take.
  int longest_leading_run(Cell from) const {
    int longest = 0;
    for (unsigned direction = 0; direction < kDirections; ++direction) {
      if (turns_after(map().rule(), direction) != 0) longest = std::max(longest, bitmaps_.free_steps(from, direction));
    }
    return longest;
  }

  bool has_link_table() const { return links_ != nullptr; }

  // None without the table. The path from the goal may pass the first subgoal of the start before it meets a jump point
  // of its own.
  std::span<const SubgoalId> before_goal(const Ends& ends) {
    if (!has_link_table()) return {};
    const std::span<const SubgoalId> links = links_->of(map().id(ends.goal));
    before_goal_.clear();
    for (const SubgoalId first : ends.after_start) {
      if (leads_straight_to(ends.goal, first)) before_goal_.push_back(first);
    }
    if (before_goal_.empty()) return links;
    before_goal_.insert(before_goal_.end(), links.begin(), links.end());
    return before_goal_;
  }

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
      ends.after_start = links_of(ends.start);
      if (!search(ends, request.clock, answer.statistics, turns_)) return false;
    }

    write_path(ends, answer.path.points);
    answer.proven = true;
    return true;
  }

  std::span<const SubgoalId> links_of(Cell start) {
    if (has_link_table()) return links_->of(map().id(start));
    editable_->find_links(start, scanned_);
    return scanned_;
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

  void sketch(Sketch& sketch) final {
    if (turns_.empty()) return;
    for (const SubgoalId subgoal : expanded()) sketch.expanded.push_back({graph_.cell(subgoal).centre()});
  }

  const JumpBitmaps& bitmaps_;
  const EditableSubgoalGraph* editable_;  // either this or the links are null
  const SubgoalGraph& graph_;
  const SubgoalLinks* links_;
  std::vector<SubgoalId> scanned_;
  std::vector<SubgoalId> before_goal_;
  Turns turns_;
};

std::unique_ptr<Planner> make_plain_subgoal_search(World& world, const Settings& settings);
std::unique_ptr<Planner> make_upward_search(World& world, const Settings& settings);
std::unique_ptr<Planner> make_label_search(World& world, const Settings& settings);

}  // namespace navbench
