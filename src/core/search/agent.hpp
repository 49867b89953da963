#pragma once

#include "core/search/grid_planner.hpp"
#include "core/search/piece.hpp"

namespace navbench {

// A walk that is longer is given up, before its path fills the memory.
inline constexpr std::uint64_t kDefaultMaxSteps = 50'000'000;

// A planner that hands over its path a piece at a time. On a known map it follows each piece to its end; on an unknown
// one an Explorer makes the calls.
class Agent : public GridPlanner {
 public:
  using GridPlanner::Request;

  // Forgets the last walk. The clock lasts until the walk ends.
  virtual void begin_walk(const Request& request) = 0;

  // One call. The request starts where the agent now is, which is not the goal, and the piece is empty. Effort and a
  // proof go into the answer, whose path is not the agent's. False where time ran out.
  virtual bool plan_piece(const Request& request, Piece& piece, Answer& answer) = 0;

  // Steps from the cells in the box may have closed or become dearer. None has opened or become cheaper.
  virtual void notice(CellBox /*box*/) {}

  bool connects(Cell a, Cell b) const { return regions_.of(map().id(a)) == regions_.of(map().id(b)); }
  // Of steps, and likewise of calls.
  std::uint64_t max_steps() const { return max_steps_; }

 protected:
  explicit Agent(World& world, std::uint64_t max_steps = kDefaultMaxSteps)
      : GridPlanner(world), regions_(world.index<Components>()), max_steps_(max_steps) {}

  // Whether all its paths are proven, and so also that from a cell to itself, for which it is not called.
  virtual bool is_optimal() const { return false; }

 private:
  bool connect(const Request& request, Answer& answer) final;

  const Components& regions_;
  std::uint64_t max_steps_;
  Piece piece_;
};

// Makes a piece of the way that the last search on these labels found.
template <class Labels>
void add_way(const Labels& labels, Cell start, Cell end, Piece& piece) {
  const GridMap& map = labels.map();
  for (CellId cell = map.id(end), first = map.id(start); cell != first;) {
    const unsigned arrival = labels.node_at({cell, {}}).arrival();
    piece.add(arrival);
    cell = map.neighbour_behind(cell, arrival);
  }
  piece.reverse();
}

// After a call that has not led to the goal: whether the clock or the cap ends the walk.
inline bool must_give_up(const WalkWriter& walk, std::uint64_t max_steps, const SearchClock& clock, Answer& answer) {
  answer.hit_cap = std::max(walk.steps(), answer.calls) >= max_steps;
  return answer.hit_cap || (clock.is_due(answer.calls) && clock.expired());
}

}  // namespace navbench
