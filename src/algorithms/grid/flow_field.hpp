#pragma once

#include "core/search/flood.hpp"

namespace navbench {

// For each cell that can reach a goal, the first step of a cheapest path to it: one backward search of all those cells.
template <class Labels>
class FlowField {
 public:
  explicit FlowField(World& world) : flood_(world, {.is_backward = true}) {}

  // Incomplete where the clock has expired.
  SearchStatistics compute(Cell goal, const SearchClock& clock = SearchClock()) {
    goal_ = goal;
    return flood_.from(
        labels().map().id(goal), [](CellId, auto /*distance*/) { return false; }, clock);
  }

  // Nothing at the goal, and where there is no path.
  std::optional<unsigned> direction_at(Cell cell) const {
    const CellId id = labels().map().id(cell);
    if (cell == goal_ || !labels().has_reached(id)) return std::nullopt;
    return opposite(labels().node_at({id, cell}).arrival());
  }

  void append_path_from(Cell start, Path& path) const { append_way_back(labels(), goal_, start, path); }
  const Labels& labels() const { return flood_.labels(); }

 private:
  Flood<Labels> flood_;
  Cell goal_;
};

}  // namespace navbench
