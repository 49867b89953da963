#pragma once

#include <cassert>
#include <optional>

#include "core/search/grid_planner.hpp"
#include "core/search/terrain_labels.hpp"

namespace navbench {

// One best-first search on cells, as the steps of A* (Hart, Nilsson and Raphael, 1968):
//
//   1. Mark the start open.                                                          the constructor
//   2. Select the open cell with the least f.                                        pop_best, best
//   3. If it is the goal, stop. Otherwise mark it closed.                            close
//   4. Mark each successor open that is new, or now has a lower g. Go to step 2.     successor, improves, open
//
// The caller writes the loop, as search_cells() does. The labels hold each cell's g, parent and mark, and the open list
// knows the heuristic. A cell whose g falls is pushed again, and its older entry is skipped when it surfaces.
//
// A loop over these steps is marked `flatten`: left to itself, the compiler stops inlining in a large file, and a
// search takes a fifth longer.
template <class Labels, class OpenList>
class CellSearch {
 public:
  using Node = typename Labels::Node;

  CellSearch(Labels& labels, OpenList& open, Cell start, const SearchClock& clock)
      : labels_(labels), open_(open), clock_(clock) {
    labels.begin_search(labels.map().id(start));
    open.begin({labels.map().id(start), start});
  }

  // False where no cell is open. It does not return an optional node, which would be kept in memory and cost a tenth of
  // the speed.
  bool pop_best() {
    const auto is_open = [&labels = labels_](OpenCell cell) { return labels.node_at(cell).is_open(); };
    // Each generated cell has been popped, has been dropped, or is still in the list.
    while (popped_ + open_.dropped() < statistics_.generated) {
      const std::uint64_t list_size = statistics_.generated - open_.dropped() - popped_++;
      best_ = open_.pop(is_open);
      if (!is_open(best_)) continue;
      statistics_.note_open(list_size);
      return true;
    }
    return false;
  }
  Node best() const { return labels_.node_at(best_); }

  // False where time has run out.
  bool close(Node node) {
    if (clock_.is_due(++statistics_.expanded)) [[unlikely]] {
      if (!begin_round(labels_, open_, clock_, node.place, is_at_start())) return false;
    }
    labels_.close(node);
    parent_ = open_.prepare(node.place);
    return true;
  }

  // Of the cell just closed.
  Directions moves_from(Node node) const { return Directions(labels_.moves_onward(node, is_at_start())); }
  Node successor(Node node, unsigned direction) const { return labels_.successor(node, direction); }
  // Whether its cell is new, or may still take a lower g.
  bool improves(Node next) const { return labels_.improves(next); }

  void open(Node next, unsigned direction) {
    assert(labels_.map().walkable(next.id()));
    labels_.set(next);
    open_.push(parent_, direction, next.g(), next.place);
    ++statistics_.generated;
  }

  SearchStatistics statistics() const {
    SearchStatistics result = statistics_;
    result.memory_bytes = result.generated * Labels::kLabelBytes + result.peak_open * OpenList::kEntryBytes;
    return result;
  }

 private:
  bool is_at_start() const { return popped_ == 1; }

  // The work that is done once in a round of expansions, or at each one while they are traced. False where time has run
  // out. It is static, so that the counters of the search can stay in registers.
  [[gnu::noinline]] static bool begin_round(const Labels& labels, OpenList& open, const SearchClock& clock,
                                            OpenCell place, bool is_start) {
    clock.note([&] {
      const Node node = labels.node_at(place);
      const CellId parent = is_start ? kNo<CellId> : labels.map().neighbour_behind(node.id(), node.arrival());
      return Expansion{number(node.id()),
                       number(parent),
                       {node.cell().centre()},
                       labels.to_user(node.g()),
                       labels.to_user(open.f(node.g(), node.place))};
    });
    open.make_room();
    return !clock.expired();
  }

  Labels& labels_;
  OpenList& open_;
  const SearchClock& clock_;
  typename OpenList::Parent parent_{};  // what the list must know of the cell just closed
  OpenCell best_;
  std::uint64_t popped_ = 0;
  SearchStatistics statistics_{.generated = 1};
};

inline constexpr auto kAnyCell = [](CellId) { return true; };

// Best first through the cells for which allows(id) holds, up to the first for which is_goal(id, g) holds. Returns that
// cell, or nothing where time or cells ran out.
template <class Labels, class OpenList, class IsGoal, class Allows>
[[gnu::flatten]] std::optional<Cell> search_cells(Labels& labels, OpenList&& open, Cell start, IsGoal is_goal,
                                                  Allows allows, const SearchClock& clock, SearchStatistics& total) {
  CellSearch search(labels, open, start, clock);
  std::optional<Cell> reached;
  while (search.pop_best()) {
    const auto node = search.best();
    if (is_goal(node.id(), node.g())) reached = node.cell();
    if (reached || !search.close(node)) break;
    for (const unsigned direction : search.moves_from(node)) {
      const auto next = search.successor(node, direction);
      if (search.improves(next) && allows(next.id())) search.open(next, direction);
    }
  }
  total.add_search(search.statistics());
  return reached;
}

// Appends the ends and turns of the way that the last search found, from `end` back to its start.
template <class Labels>
void append_way_back(const Labels& labels, Cell start, Cell end, Path& path) {
  unsigned heading = kDirections;
  for (Cell cell = end; cell != start; cell = cell.stepped(heading, -1)) {
    const unsigned arrived = labels.node_at({labels.map().id(cell), cell}).arrival();
    if (arrived != heading) path.points.push_back(cell.centre());
    heading = arrived;
  }
  path.points.push_back(start.centre());
}

template <class Labels>
void append_path(const Labels& labels, Cell start, Cell end, Path& path) {
  const auto first = std::ssize(path.points);
  append_way_back(labels, start, end, path);
  std::reverse(path.points.begin() + first, path.points.end());
}

// To one goal, anywhere on the map. False where time ran out.
template <class Labels, class OpenList>
bool search_to_goal(Labels& labels, OpenList&& open, Cell start, Cell goal, const SearchClock& clock, Answer& answer) {
  const auto is_goal = [id = labels.map().id(goal)](CellId cell, auto /*g*/) { return cell == id; };
  if (!search_cells(labels, open, start, is_goal, kAnyCell, clock, answer.statistics)) return false;
  append_path(labels, start, goal, answer.path);
  return true;
}

// Adds the cells that the last search expanded.
template <class Labels>
void sketch_closed(const Labels& labels, Sketch& sketch) {
  const auto is_closed = [&](Cell cell) {
    const CellId id = labels.map().id(cell);
    return labels.has_reached(id) && !labels.node_at({id, cell}).is_open();
  };
  std::ranges::move(cell_runs(labels.map(), is_closed), std::back_inserter(sketch.expanded));
}

// Makes a planner with the labels that suit the map's movement rule.
template <template <class> class ConcretePlanner>
std::unique_ptr<Planner> construct_for_rule(World& world, const Settings& settings) {
  if (CellLabels::can_hold(world.rule())) return construct<ConcretePlanner<CellLabels>>(world, settings);
  return construct<ConcretePlanner<TerrainLabels>>(world, settings);
}

}  // namespace navbench
