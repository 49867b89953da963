// A compressed path database (Botea, 2011; Strasser, Harabor and Botea, 2014). A query searches nothing: it looks up
// the first move towards the goal, takes it, and looks again.

#include "algorithms/grid/cpd/path_database.hpp"
#include "core/search/grid_planner.hpp"

namespace navbench {
namespace {

class FirstMovePlanner final : public GridPlanner {
 public:
  FirstMovePlanner(World& world, const Settings& settings)
      : GridPlanner(world), database_(world.index<PathDatabase>(settings.count("memory"), settings.count("threads"))) {}

 private:
  bool connect(const Request& request, Answer& answer) override {
    start_ = request.start;
    goal_ = request.goal;
    const std::uint32_t goal_rank = database_.rank(map().id(goal_));
    std::vector<Point>& points = answer.path.points;
    std::uint64_t& look_ups = answer.statistics.expanded;
    unsigned heading = kDirections;
    for (Cell cell = start_; cell != goal_;) {
      if (request.clock.expired_at(++look_ups, [&] { return describe(look_ups, cell, answer.path); })) {
        answer.path.clear();
        return false;
      }
      const Leg leg = look_up(cell, goal_rank);
      if (std::exchange(heading, leg.direction) != leg.direction) points.push_back(cell.centre());
      cell = cell.stepped(leg.direction, leg.steps);
    }
    points.push_back(goal_.centre());
    answer.statistics.generated = look_ups;
    answer.proven = true;
    return true;
  }

  Leg look_up(Cell cell, std::uint32_t goal_rank) const {
    const CellId id = map().id(cell);
    const Leg leg = database_.find_run(id, goal_rank).leg(cell, map().moves(id), goal_);
    assert(leg.steps > 0 && has(map().moves(id), leg.direction));
    return leg;
  }

  // The cells at which the last query looked a move up.
  void sketch(Sketch& sketch) override {
    for (Cell cell = start_; cell != goal_;) {
      sketch.expanded.push_back({cell.centre()});
      const Leg leg = look_up(cell, database_.rank(map().id(goal_)));
      cell = cell.stepped(leg.direction, leg.steps);
    }
  }

  // The database holds no costs, so g and f are lengths.
  [[gnu::noinline]] Expansion describe(std::uint64_t step, Cell cell, Path path) const {
    const auto id = static_cast<std::uint32_t>(step);
    path.points.push_back(cell.centre());
    const double g = path_length(path);
    return {
        id, id == 1 ? Expansion::kNoParent : id - 1, {cell.centre()}, g, g + distance(cell.centre(), goal_.centre())};
  }

  const PathDatabase& database_;
  Cell start_;
  Cell goal_;
};

}  // namespace

Algorithm cpd_algorithm() {
  return Algorithm{"cpd",
                   Model::grid,
                   "a compressed path database: the first move from every cell to every other",
                   "optimal",
                   kInfinity,
                   {{"memory", "1024", "the maximum megabytes that one map's database may take while it is built",
                     Parameter::Kind::integer, 1, 16000},
                    {"threads", "0", "the maximum threads that build it; 0 is one for each core",
                     Parameter::Kind::integer, 0, 1024}},
                   construct<FirstMovePlanner>}
      .taking(Rules::hexagons_too);
}

}  // namespace navbench
