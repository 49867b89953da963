#pragma once

#include "grid/components.hpp"
#include "world/algorithm.hpp"

namespace navbench {

// Answers the queries that need no search, the same way for every algorithm that works on cells.
class GridPlanner : public Planner {
 public:
  Status find_path(const Query& query, const Stopwatch& watch, Answer& answer) final {
    const auto start = map_.walkable_cell_at(query.start);
    const auto goal = map_.walkable_cell_at(query.goal);
    if (!start || !goal) return Status::invalid_endpoint;
    if (components_.of(map_.id(*start)) != components_.of(map_.id(*goal))) return Status::no_path;
    return connect({query, *start, *goal, watch}, answer) ? Status::ok : Status::limit;
  }

 protected:
  // A path exists.
  struct Request {
    const Query& query;
    Cell start;
    Cell goal;
    const Stopwatch& watch;
  };

  explicit GridPlanner(World& world) : map_(world.grid()), components_(world.index<Components>()) {}

  // False where time ran out.
  virtual bool connect(const Request& request, Answer& answer) = 0;

  const GridMap& map() const { return map_; }

 private:
  const GridMap& map_;
  const Components& components_;
};

}  // namespace navbench
