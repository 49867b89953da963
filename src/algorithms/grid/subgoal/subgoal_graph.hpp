#pragma once

#include "algorithms/grid/jps/canonical_order.hpp"
#include "algorithms/grid/jps/jump_points.hpp"
#include "core/base/editable_lists.hpp"
#include "core/search/packed_cell.hpp"

namespace navbench {

using SubgoalId = JumpPointId;

// The cells at which a shortest path may have to turn, and the canonical runs between them. An edge can be walked both
// ways, and costs the octile distance between its ends.
class SubgoalGraph : public Index {
 public:
  static constexpr std::string_view kName = "subgoal graph";

  struct Edge {
    SubgoalId head;
    PackedCell bend;  // where its two runs meet; this is one of its ends where it has a single run
  };

  explicit SubgoalGraph(World& world);
  SubgoalGraph(World& world, IndexReader& saved);
  void save(IndexWriter& writer) const override;

  std::size_t subgoal_count() const { return cells_.size(); }
  IdRange<SubgoalId> subgoals() const { return {0, cells_.size()}; }
  Cell cell(SubgoalId subgoal) const { return cells_[number(subgoal)].cell(); }
  // How many straight steps can be taken before a wall.
  int clearance(SubgoalId subgoal, unsigned side) const { return clearances_[number(subgoal)][side]; }
  std::span<const Edge> edges(SubgoalId subgoal) const { return edges_[number(subgoal)]; }

  const Octile<Cost>& octile() const { return octile_; }
  Cost cost(SubgoalId from, SubgoalId to) const { return octile_(cell(from), cell(to)); }

  StraightRun leading_run(Cell from, Cell to) const {
    return has_four_moves_ ? VerticalFirst::leading_run(from, to) : DiagonalFirst::leading_run(from, to);
  }
  StraightRun last_run_backward(Cell from, Cell to) const {
    return has_four_moves_ ? VerticalFirst::last_run_backward(from, to) : DiagonalFirst::last_run_backward(from, to);
  }
  Cell bend(Cell from, Cell to) const {
    const auto [direction, steps] = leading_run(from, to);
    return from.stepped(direction, steps);
  }

  IndexSize size() const override {
    return {bytes_of(cells_, clearances_) + edges_.bytes(),
            {{"subgoals", cells_.size()}, {"edges", edges_.item_count() / 2}}};
  }

 protected:
  using Clearance = std::array<std::uint16_t, kStraightDirections>;

  // A canonical path from a subgoal that passes another, or ends there.
  struct Run {
    SubgoalId head;
    std::uint32_t first_direction;
  };

  explicit SubgoalGraph(const MovementRule& rule)
      : octile_(octile_of(rule)), has_four_moves_(rule.moves == MoveSet::four) {}

  // Returns the runs from each subgoal.
  Lists<Run> build(World& world, const JumpPoints& points);
  void place(SubgoalId subgoal, Cell cell, const JumpBitmaps& bitmaps);
  // Appends those that leave the subgoal in these directions, and that the graph needs.
  static void find_runs(const GridMap& map, const JumpBitmaps& bitmaps, const JumpPoints& points, SubgoalId tail,
                        unsigned directions, std::vector<Run>& runs);
  PackedCell bend_of(SubgoalId tail, SubgoalId head) const { return PackedCell::of(bend(cell(tail), cell(head))); }
  // Both ways along each run, by head.
  Lists<Edge> edges_along(const Lists<Run>& runs) const;

  // An edge is not needed where two others are no longer. Calls keep(edge) for each head that the tail does need.
  // `edge_cost` is scratch memory, which is all 0 before and after.
  template <class Edges, class Keep>
  void prune(const Edges& all, SubgoalId tail, IdVector<SubgoalId, Cost>& edge_cost, Keep keep) const {
    for (const Edge& edge : all[number(tail)]) edge_cost[edge.head] = cost(tail, edge.head);
    SubgoalId last_head = kNo<SubgoalId>;
    for (const Edge& edge : all[number(tail)]) {
      const auto is_detour = [&](const Edge& back) {
        return edge_cost[back.head] != 0 && edge_cost[back.head] + cost(back.head, edge.head) <= edge_cost[edge.head];
      };
      if (std::exchange(last_head, edge.head) != edge.head && std::ranges::none_of(all[number(edge.head)], is_detour))
        keep(edge);
    }
    for (const Edge& edge : all[number(tail)]) edge_cost[edge.head] = 0;
  }

  Octile<Cost> octile_;
  bool has_four_moves_;
  std::vector<PackedCell> cells_;
  std::vector<Clearance> clearances_;
  EditableLists<Edge> edges_;
};

}  // namespace navbench
