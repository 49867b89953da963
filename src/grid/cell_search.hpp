#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "core/planner.hpp"
#include "grid/open_lists.hpp"

namespace navbench {

// What a search knows of each cell, in one word: | age | g + 1 | direction of arrival |.
// Age counts down from one search to the next, and closing a cell zeroes its g. So "unseen, or open with a greater g"
// is a single comparison.
class CellLabels {
 public:
  using Label = std::uint64_t;

  explicit CellLabels(const GridMap& map) : map_(map), labels_(map.id_count(), UINT64_MAX) {}

  // Forgets the last search, and returns the label of a start.
  Label begin_search();

  Label& operator[](CellId cell) { return labels_[cell]; }

  static Cost g(Label label) { return static_cast<Cost>((label & kCostMask) >> kCostShift) - 1; }
  static unsigned arrival(Label label) { return label & kArrivalMask; }
  static bool is_closed(Label label) { return (label & kCostMask) == 0; }
  static Label closed(Label label) { return label & ~kCostMask; }
  static bool is_shorter(Label label, Label than) { return (label | kArrivalMask) < than; }
  static Label after_step(Label label, unsigned direction) {
    return (label & ~kArrivalMask) + (static_cast<Label>(step_cost(direction)) << kCostShift) + direction;
  }

  // Appends the ends and bends of the way that the search found.
  void append_path(Cell start, Cell end, Path& path) const;

 private:
  static constexpr int kCostShift = 3;
  static constexpr int kAgeShift = 48;
  static constexpr Label kArrivalMask = (Label{1} << kCostShift) - 1;
  static constexpr Label kCostMask = (Label{1} << kAgeShift) - 1 - kArrivalMask;
  static constexpr Label kOldest = UINT64_MAX >> kAgeShift;
  static_assert(kMostCells * kDiagonalCost < (kCostMask >> kCostShift));

  const GridMap& map_;
  IdVector<CellId, Label> labels_;
  Label age_ = kOldest;
};

// kWorthTrying[d][m]: the moves to try from a cell entered in direction d, from a parent whose moves are m. The parent
// has already offered each of its own neighbours a cheaper way, so leaving those out changes nothing but the time.
extern const std::array<std::array<Moves, 256>, kDirections> kWorthTrying;

// The one best-first loop on cells. It never reopens a cell. The problem provides:
//   Cost estimate(Cell, CellId);  bool allows(CellId);  bool is_goal(CellId, Cost g);
// Returns the goal that was reached, or nothing where time or cells ran out.
template <class Problem, class OpenList>
std::optional<Cell> search_cells(const GridMap& map, Cell start, Problem problem, CellLabels& labels, OpenList& open,
                                 const Stopwatch& watch, Effort& total) {
  const CellId start_id = map.id(start);
  labels[start_id] = labels.begin_search();
  open.clear(problem.estimate(start, start_id));
  open.push(problem.estimate(start, start_id), {start_id, PackedCell::of(start)});

  Effort effort{.generated = 1};
  std::optional<Cell> reached;
  for (std::uint64_t popped = 0; popped < effort.generated; ++popped) {
    effort.note_open(effort.generated - popped);
    const auto [id, place] = open.pop();
    const CellLabels::Label label = labels[id];
    if (CellLabels::is_closed(label)) continue;
    if (problem.is_goal(id, CellLabels::g(label))) {
      reached = place.cell();
      break;
    }
    if (watch.expired_at(++effort.expanded)) break;
    labels[id] = CellLabels::closed(label);

    unsigned moves = map.moves(id);
    if (id != start_id) {
      const unsigned arrival = CellLabels::arrival(label);
      moves &= kWorthTrying[arrival][map.moves(map.neighbour_behind(id, arrival))];
    }
    for (; moves != 0; moves &= moves - 1) {
      const unsigned direction = std::countr_zero(moves);
      const CellId next = map.neighbour(id, direction);
      const CellLabels::Label offered = CellLabels::after_step(label, direction);
      if (!CellLabels::is_shorter(offered, labels[next]) || !problem.allows(next)) continue;
      labels[next] = offered;
      const Cell cell = place.cell().stepped(direction);
      open.push(CellLabels::g(offered) + problem.estimate(cell, next), {next, PackedCell::of(cell)});
      ++effort.generated;
    }
  }
  effort.memory_bytes = effort.generated * sizeof(CellLabels::Label) + effort.peak_open * OpenList::kEntryBytes;
  total.add_search(effort);
  return reached;
}

// One goal cell, anywhere on the map.
template <class Heuristic>
struct ReachCell {
  CellId goal;
  Heuristic estimate;

  static bool allows(CellId /*cell*/) { return true; }
  bool is_goal(CellId cell, Cost /*g*/) const { return cell == goal; }
};

}  // namespace navbench
