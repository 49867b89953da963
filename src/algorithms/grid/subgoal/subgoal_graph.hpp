#pragma once

#include "algorithms/grid/jps/canonical_order.hpp"
#include "core/base/lists.hpp"
#include "core/search/packed_cell.hpp"

namespace navbench {

enum class SubgoalId : std::uint32_t {};

// The cells at which a shortest path may have to turn, and the canonical runs between them. An edge can be walked both
// ways, and costs the octile distance between its ends.
class SubgoalGraph final : public Index {
 public:
  static constexpr std::string_view kName = "subgoal graph";

  struct Edge {
    SubgoalId head;
    PackedCell bend;  // where its two runs meet; this is one of its ends where it has a single run
  };

  explicit SubgoalGraph(World& world);
  SubgoalGraph(World& world, IndexReader& saved);
  void save(IndexWriter& writer) const override { writer.write(cells_, clearances_, edges_); }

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

 private:
  using Clearance = std::array<std::uint16_t, kStraightDirections>;

  explicit SubgoalGraph(const MovementRule& rule)
      : octile_(octile_of(rule)), has_four_moves_(rule.moves == MoveSet::four) {}

  Octile<Cost> octile_;
  bool has_four_moves_;
  std::vector<PackedCell> cells_;
  std::vector<Clearance> clearances_;
  Lists<Edge> edges_;
};

}  // namespace navbench
