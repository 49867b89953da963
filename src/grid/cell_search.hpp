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

  explicit CellLabels(const GridMap& map);

  // Forgets the last search, and returns the label of a start.
  Label begin_search();

  const GridMap& map() const { return map_; }
  Label* data() { return labels_.data(); }

  static Cost g(Label label) { return static_cast<Cost>((label & kCostMask) >> kCostShift) - 1; }
  static unsigned arrival(Label label) { return label & kArrivalMask; }
  static bool is_closed(Label label) { return (label & kCostMask) == 0; }
  static Label closed(Label label) { return label & ~kCostMask; }
  static bool is_shorter(Label label, Label than) { return (label | kArrivalMask) < than; }
  static Label before_step(Label label) { return label & ~kArrivalMask; }

  // What a step adds to a cell, and to its label before_step().
  struct Step {
    std::uint64_t to_cell;
    Label to_label;
  };
  const Step& step(unsigned direction) const { return steps_[direction]; }

  // Of a cell that is not closed yet.
  Expansion describe(Cell cell, Cost estimate) const;
  void sketch(Sketch& sketch) const;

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
  std::array<Step, kDirections> steps_{};
  Label age_ = kOldest;
};

// kWorthTrying[d][m]: the moves to try from a cell entered in direction d, from a parent whose moves are m. The parent
// has already offered each of its own neighbours a cheaper way, so leaving those out changes nothing but the time.
extern const std::array<std::array<Moves, 256>, kDirections> kWorthTrying;

inline constexpr auto kAnyCell = [](CellId) { return true; };

// The one best-first loop on cells. It enters only cells for which allows(id) holds, never reopens one, and stops at
// the first for which is_goal(id, g) holds. Returns that cell, or nothing where time or cells ran out.
template <class OpenList, class IsGoal, class Allows>
std::optional<Cell> search_cells(CellLabels& store, OpenList&& open, Cell start, IsGoal is_goal, Allows allows,
                                 const Stopwatch& watch, Effort& total) {
  using Label = CellLabels::Label;
  const GridMap& map = store.map();
  Label* const labels = store.data();
  labels[number(map.id(start))] = store.begin_search();
  open.begin({map.id(start), start});

  Effort effort{.generated = 1};
  std::optional<Cell> reached;
  for (std::uint64_t popped = 0; popped < effort.generated; ++popped) {
    const OpenCell cell = open.pop();
    const Label label = labels[number(cell.id())];
    if (CellLabels::is_closed(label)) continue;
    effort.note_open(effort.generated - popped);
    if (is_goal(cell.id(), CellLabels::g(label))) {
      reached = cell.cell();
      break;
    }
    if (watch.is_due(++effort.expanded)) [[unlikely]] {
      watch.note([&] { return store.describe(cell.cell(), open.estimate(cell)); });
      if (watch.expired()) break;
      open.make_room();
    }
    labels[number(cell.id())] = CellLabels::closed(label);

    unsigned moves = map.moves(cell.id());
    if (popped > 0) {
      const unsigned arrival = CellLabels::arrival(label);
      moves &= kWorthTrying[arrival][map.moves(map.neighbour_behind(cell.id(), arrival))];
    }
    const auto push = open.from(cell);
    for (; moves != 0; moves &= moves - 1) {
      const unsigned direction = std::countr_zero(moves);
      const OpenCell next = cell + store.step(direction).to_cell;
      const Label offered = CellLabels::before_step(label) + store.step(direction).to_label;
      if (!CellLabels::is_shorter(offered, labels[number(next.id())]) || !allows(next.id())) continue;
      labels[number(next.id())] = offered;
      push(direction, CellLabels::g(offered), next);
      ++effort.generated;
    }
  }
  effort.memory_bytes = effort.generated * sizeof(Label) + effort.peak_open * std::decay_t<OpenList>::kEntryBytes;
  total.add_search(effort);
  return reached;
}

// To one goal, anywhere on the map. False where time ran out.
template <class OpenList>
bool search_to_goal(CellLabels& store, OpenList&& open, Cell start, Cell goal, const Stopwatch& watch, Answer& answer) {
  const auto is_goal = [id = store.map().id(goal)](CellId cell, Cost) { return cell == id; };
  if (!search_cells(store, open, start, is_goal, kAnyCell, watch, answer.effort)) return false;
  store.append_path(start, goal, answer.path);
  return true;
}

// Dijkstra's algorithm outside any timing. Calls visit(id, distance) on each cell, nearest first, until that returns
// true.
class Flood {
 public:
  explicit Flood(const GridMap& map) : labels_(map) {}

  template <class Visit>
  void from(CellId source, Visit visit) {
    Effort unused;
    search_cells(labels_, open_, labels_.map().cell(source), visit, kAnyCell, Stopwatch(), unused);
  }
  const CellLabels& labels() const { return labels_; }

 private:
  CellLabels labels_;
  RiseQueues open_{no_cost};
};

}  // namespace navbench
