#include "algorithms/grid/subgoal/subgoal_graph.hpp"

namespace navbench {

SubgoalGraph::SubgoalGraph(World& world) : SubgoalGraph(world.rule()) {
  build(world, JumpPoints(world.grid(), world.index<JumpBitmaps>()));
}

SubgoalGraph::SubgoalGraph(World& world, IndexReader& saved) : SubgoalGraph(world.rule()) {
  std::apply([&](auto&... edges) { saved.read(cells_, clearances_, edges...); }, edges_.arrays());
}

void SubgoalGraph::save(IndexWriter& writer) const {
  std::apply([&](const auto&... edges) { writer.write(cells_, clearances_, edges...); }, edges_.arrays());
}

Lists<SubgoalGraph::Run> SubgoalGraph::build(World& world, const JumpPoints& points) {
  const auto& bitmaps = world.index<JumpBitmaps>();
  cells_.resize(points.id_count());
  clearances_.resize(points.id_count());
  BuildProgress progress(world.monitor(), "joining subgoals", 2 * subgoal_count());
  Lists<Run> runs;
  std::vector<Run> found;
  for (const SubgoalId tail : subgoals()) {
    place(tail, points[tail].cell, bitmaps);
    found.clear();
    find_runs(world.grid(), bitmaps, points, tail, points[tail].departures, found);
    for (const Run run : found) runs.add(run);
    runs.close_list();
    progress.advance();
  }

  const Lists<Edge> all = edges_along(runs);
  Lists<Edge> kept;
  IdVector<SubgoalId, Cost> edge_cost(subgoal_count());
  for (const SubgoalId tail : subgoals()) {
    prune(all, tail, edge_cost, [&](Edge edge) { kept.add(edge); });
    kept.close_list();
    progress.advance();
  }
  edges_ = EditableLists(kept);
  return runs;
}

void SubgoalGraph::place(SubgoalId subgoal, Cell cell, const JumpBitmaps& bitmaps) {
  cells_[number(subgoal)] = PackedCell::of(cell);
  for (unsigned side = 0; side < kStraightDirections; ++side)
    clearances_[number(subgoal)][side] = static_cast<std::uint16_t>(bitmaps.free_steps(cell, side));
}

// A query links each of its ends to the first jump point of a canonical path *from* that end. So the graph holds the
// edges of jump point search, and also those by which a path from the goal can come to a jump point at which the path
// from the start turns. Reordering steps keeps the first diagonal step after that turn, or its straight step if the
// turn is sharp, which leaves few directions to come from.
[[gnu::flatten]] void SubgoalGraph::find_runs(const GridMap& map, const JumpBitmaps& bitmaps, const JumpPoints& points,
                                              SubgoalId tail, unsigned directions, std::vector<Run>& runs) {
  const Cell from = points[tail].cell;
  for (const unsigned first : Directions(directions)) {
    const Moves turns = turns_after(map.rule(), first);
    // False where the run ends there.
    const auto pass = [&](SubgoalId head, unsigned last) {
      const JumpPoints::JumpPoint& point = points[head];
      if (has(point.arrivals, last) || turns == 0 || has(point.departures, opposite(first)) ||
          has(point.sharp_departures, opposite(last)))
        runs.push_back({head, first});
      return !has(point.arrivals, last);
    };
    int bends = bitmaps.free_steps(from, first);
    points.for_each_ahead(from, first, [&](SubgoalId head, int steps) {
      const bool goes_on = pass(head, first);
      if (!goes_on) bends = steps - 1;
      return goes_on;
    });
    for (const unsigned last : Directions(turns)) {
      for (int steps = 1; steps <= bends; ++steps)
        points.for_each_ahead(from.stepped(first, steps), last, [&](SubgoalId head, int) { return pass(head, last); });
    }
  }
}

Lists<SubgoalGraph::Edge> SubgoalGraph::edges_along(const Lists<Run>& runs) const {
  std::vector<std::pair<std::uint32_t, Edge>> found;
  for (const SubgoalId tail : subgoals()) {
    for (const Run run : runs[number(tail)]) {
      found.push_back({number(tail), {run.head, bend_of(tail, run.head)}});
      found.push_back({number(run.head), {tail, bend_of(tail, run.head)}});
    }
  }
  // Turning each edge round sorts the lists by head.
  const Lists<Edge> unsorted(subgoal_count(), found);
  found.clear();
  for (const SubgoalId head : subgoals()) {
    for (const Edge& edge : unsorted[number(head)]) found.push_back({number(edge.head), {head, edge.bend}});
  }
  return {subgoal_count(), found};
}

}  // namespace navbench
