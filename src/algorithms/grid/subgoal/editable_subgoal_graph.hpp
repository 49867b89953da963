#pragma once

#include "algorithms/grid/subgoal/subgoal_graph.hpp"

namespace navbench {

// A subgoal graph that follows edits. It keeps the runs that made it, and the edges that it pruned. Some of its ids are
// spare, and have no edges.
//
// It has no table of links, since an edit would outdate that at every cell that can see it. The start of a query
// scans for its subgoals instead.
class EditableSubgoalGraph final : public SubgoalGraph {
 public:
  static constexpr std::string_view kName = "editable subgoal graph";

  explicit EditableSubgoalGraph(World& world);

  // The subgoals that can come first on a canonical path from the cell.
  void find_links(Cell cell, std::vector<SubgoalId>& links) const;

  IndexSize size() const override;
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

  const GridMap& map_;
  const JumpBitmaps& bitmaps_;
  JumpPoints points_;
  EditableLists<Run> runs_;
  EditableLists<Edge> unpruned_;  // by head; an edge is there twice where a run leads each way
};

}  // namespace navbench
