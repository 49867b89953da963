#pragma once

#include "core/search/algorithm.hpp"
#include "core/search/components.hpp"

namespace navbench {

// For pictures: the cells for which the test holds, as one rectangle for each run in a row.
template <class Test>
std::vector<Sketch::Figure> cell_runs(const GridMap& map, Test test) {
  std::vector<Sketch::Figure> runs;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      const int first = x;
      while (x < map.width() && test(Cell{x, y})) ++x;
      if (x > first) runs.push_back({real({first, y}), real({x, y}), real({x, y + 1}), real({first, y + 1})});
    }
  }
  return runs;
}

inline Parameter queue_parameter() {
  return {"queue",
          "buckets",
          "the open list: the fastest that fits, or a binary heap as in the papers",
          Parameter::Kind::choice,
          0,
          0,
          {"buckets", "heap"}};
}
inline bool uses_heap(const Settings& settings) { return settings.text("queue") == "heap"; }

// Answers the queries that need no search, the same way for every algorithm that works on cells.
class GridPlanner : public Planner {
 public:
  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) final {
    const auto start = map_.walkable_cell_at(query.start);
    const auto goal = map_.walkable_cell_at(query.goal);
    if (!start || !goal) return Status::invalid_endpoint;
    if (components_.of(map_.id(*start)) != components_.of(map_.id(*goal))) return Status::no_path;
    return connect({query, *start, *goal, clock}, answer) ? Status::ok : Status::limit;
  }

 protected:
  // A path exists.
  struct Request {
    const Query& query;
    Cell start;
    Cell goal;
    const SearchClock& clock;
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
