#pragma once

#include <cassert>
#include <optional>

#include "search/cell_labels.hpp"
#include "search/open_lists.hpp"

namespace navbench {

// kWorthTrying[d][m]: the moves to try from a cell entered in direction d, from a parent whose moves are m. The parent
// has already offered each of its own neighbours a cheaper way, so leaving those out changes nothing but the time.
extern const std::array<std::array<Moves, 256>, kDirections> kWorthTrying;

// A cell, and the way in which the search reached it.
struct CellNode {
  OpenCell place;
  CellLabels::Label label;

  CellId id() const { return place.id(); }
  Cell cell() const { return place.cell(); }
  Cost g() const { return CellLabels::g(label); }
};

// The steps of one best-first search on cells; astar.cpp shows them in order. It never reopens a cell.
template <class OpenList>
class CellSearch {
 public:
  CellSearch(CellLabels& labels, OpenList& open, Cell start, const SearchClock& clock)
      : store_(labels), map_(labels.map()), labels_(labels.data()), open_(open), clock_(clock) {
    labels_[number(map_.id(start))] = labels.begin_search();
    open.begin({map_.id(start), start});
  }

  // The open cell with the least f, if any is left.
  [[gnu::always_inline]] std::optional<CellNode> pop_best() {
    while (popped_ < statistics_.generated) {
      const OpenCell place = open_.pop();
      const CellLabels::Label label = labels_[number(place.id())];
      const std::uint64_t waiting = statistics_.generated - popped_++;
      if (CellLabels::is_closed(label)) continue;
      statistics_.note_open(waiting);
      return CellNode{place, label};
    }
    return std::nullopt;
  }

  // False where time has run out.
  [[gnu::always_inline]] bool close(CellNode node) {
    if (clock_.is_due(++statistics_.expanded)) [[unlikely]] {
      clock_.note([this, node] { return store_.describe(node.cell(), open_.estimate(node.place)); });
      if (clock_.expired()) return false;
      open_.make_room();
    }
    labels_[number(node.id())] = CellLabels::closed(node.label);
    parent_ = open_.prepare(node.place);
    return true;
  }

  // Of the cell just closed.
  [[gnu::always_inline]] Directions moves_from(CellNode node) const {
    unsigned moves = map_.moves(node.id());
    if (popped_ > 1) {
      const unsigned arrival = CellLabels::arrival(node.label);
      moves &= kWorthTrying[arrival][map_.moves(map_.neighbour_behind(node.id(), arrival))];
    }
    return Directions(moves);
  }

  CellNode successor(CellNode node, unsigned direction) const {
    const CellLabels::Step& step = store_.step(direction);
    return {node.place + step.to_cell, CellLabels::before_step(node.label) + step.to_label};
  }

  // Whether its cell is new, or open with a greater g.
  bool improves(CellNode next) const { return CellLabels::is_shorter(next.label, labels_[number(next.id())]); }

  [[gnu::always_inline]] void open(CellNode next, unsigned direction) {
    assert(map_.walkable(next.id()));
    labels_[number(next.id())] = next.label;
    open_.push(parent_, direction, next.g(), next.place);
    ++statistics_.generated;
  }

  SearchStatistics statistics() const {
    SearchStatistics result = statistics_;
    result.memory_bytes = result.generated * sizeof(CellLabels::Label) + result.peak_open * OpenList::kEntryBytes;
    return result;
  }

 private:
  const CellLabels& store_;
  const GridMap& map_;
  CellLabels::Label* labels_;
  OpenList& open_;
  const SearchClock& clock_;
  typename OpenList::Parent parent_{};
  std::uint64_t popped_ = 0;
  SearchStatistics statistics_{.generated = 1};
};

inline constexpr auto kAnyCell = [](CellId) { return true; };

// Best first through the cells for which allows(id) holds, up to the first for which is_goal(id, g) holds. Returns that
// cell, or nothing where time or cells ran out.
template <class OpenList, class IsGoal, class Allows>
std::optional<Cell> search_cells(CellLabels& labels, OpenList&& open, Cell start, IsGoal is_goal, Allows allows,
                                 const SearchClock& clock, SearchStatistics& total) {
  CellSearch search(labels, open, start, clock);
  std::optional<Cell> reached;
  while (const auto node = search.pop_best()) {
    if (is_goal(node->id(), node->g())) reached = node->cell();
    if (reached || !search.close(*node)) break;
    for (const unsigned direction : search.moves_from(*node)) {
      const CellNode next = search.successor(*node, direction);
      if (search.improves(next) && allows(next.id())) search.open(next, direction);
    }
  }
  total.add_search(search.statistics());
  return reached;
}

// To one goal, anywhere on the map. False where time ran out.
template <class OpenList>
bool search_to_goal(CellLabels& labels, OpenList&& open, Cell start, Cell goal, const SearchClock& clock,
                    Answer& answer) {
  const auto is_goal = [id = labels.map().id(goal)](CellId cell, Cost) { return cell == id; };
  if (!search_cells(labels, open, start, is_goal, kAnyCell, clock, answer.statistics)) return false;
  labels.append_path(start, goal, answer.path);
  return true;
}

// Dijkstra's algorithm outside any timing. Calls visit(id, distance) on each cell, nearest first, until that returns
// true.
class Flood {
 public:
  explicit Flood(const GridMap& map) : labels_(map) {}

  template <class Visit>
  void from(CellId source, Visit visit) {
    SearchStatistics unused;
    search_cells(labels_, open_, labels_.map().cell(source), visit, kAnyCell, SearchClock(), unused);
  }
  const CellLabels& labels() const { return labels_; }

 private:
  CellLabels labels_;
  RiseQueues open_{no_cost};
};

}  // namespace navbench
