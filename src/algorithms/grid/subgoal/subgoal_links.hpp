#pragma once

#include "algorithms/grid/subgoal/subgoal_graph.hpp"
#include "core/base/fixed_array.hpp"

namespace navbench {

// For each cell, the subgoals that can come first on a canonical path from it. Cells with the same subgoals share one
// list, so a query reads a few words where it would otherwise scan the map.
class SubgoalLinks final : public Index {
 public:
  static constexpr std::string_view kName = "subgoal links";

  SubgoalLinks(World& world, std::size_t max_megabytes);
  SubgoalLinks(World& /*world*/, IndexReader& saved, std::size_t /*max_megabytes*/) {
    saved.read(list_of_cell_, lists_);
  }
  void save(IndexWriter& writer) const override { writer.write(list_of_cell_, lists_); }

  std::span<const SubgoalId> of(CellId cell) const {
    const SubgoalId* const list = &lists_[list_of_cell_[number(cell)]];
    return {list + 1, number(*list)};
  }

  IndexSize size() const override { return {bytes_of(list_of_cell_, lists_), {{"links", lists_.size()}}}; }

 private:
  FixedArray<std::uint32_t> list_of_cell_;  // a position in `lists_`
  FixedArray<SubgoalId> lists_;             // each is its length and then its subgoals
};

}  // namespace navbench
