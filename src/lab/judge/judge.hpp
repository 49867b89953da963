#pragma once

#include <array>
#include <map>
#include <memory>

#include "core/search/planner.hpp"
#include "engine/placement.hpp"
#include "lab/check/checker.hpp"
#include "lab/judge/exact_solvers.hpp"
#include "lab/results/row.hpp"

namespace navbench {

// Stands between the rows of one model, in the user's coordinates, and the planners, in their search space's own. It
// poses the queries, and turns answers into checked rows. Nothing here is timed.
class Judge {
 public:
  // With `chords`, the arcs of paths may have been replaced by chords of up to 5 degrees. Throws Unsupported.
  Judge(World& world, Model model, Endpoints endpoints, bool chords = false, ChooseSolvers choose = usual_solvers);

  Query query_of(Point start, Point goal, double radius) const;
  Query query_of(const Row& row) const {
    return query_of({row.start_x, row.start_y}, {row.goal_x, row.goal_y}, row.radius);
  }
  const Frame& frame() const { return space_.frame(); }

  // The goal itself where it can be reached, or where the start is blocked.
  Point nearest_goal(const Query& query);
  // Where the row's goal is blocked or cut off, the reachable point nearest to it stands in for it from now on, and a
  // path to that point is `partial`.
  void seek_nearest(const Row& row);
  // Likewise, but another program's choice is taken where it is as near.
  void seek_nearest(const Row& row, Point chosen);
  // As query_of(), with any such stand-in.
  Query pose(const Row& row) const;

  // Whether there is a path, by a search that is quick to say that there is none.
  bool connects(const Query& query);
  // Of a query that is known to have none.
  std::string explain_failure(const Query& query);

  // Another program's path, in own units.
  Path adopt(std::vector<Point> points, const Query& query) const;

  Fault check(const Query& query, Status status, const Path& path) {
    return checker_.check(query, model_, status, path);
  }

  // Fills the columns that describe the answer; a failed check makes the row `wrong`.
  void record(Row& row, const Query& query, Status status, const Answer& answer, bool with_path);

  // A later pass may be stopped sooner or later than the row's, but may not contradict it.
  Fault compare_with_earlier(const Row& row, Status status, const Answer& answer) const;

  // Fills optimal_length and optimal_cost, and makes the row `wrong` where it contradicts the optimum.
  void compare_with_optimum(Row& row);
  // After that: makes the row `wrong` where this cost is more than the bound times the optimum.
  void compare_with_bound(Row& row, double cost, double bound) const;
  // Of a legal path.
  double cost_of(const Path& path) const;

  // The share of its length that the row's path may have lost to chords.
  double chord_loss(const Row& row) const;

 private:
  // What an exact algorithm says of a query. A path that fails the check makes the status `wrong`.
  struct Optimum {
    Status status = Status::unsupported;
    double cost = 0;
  };

  // An exact algorithm for one radius, with its answer to the last query.
  struct Solver {
    Spec spec;
    std::unique_ptr<Planner> planner;
    std::optional<Query> query;
    Optimum optimum;
  };

  Placement placement() const { return {checker_.walls(), model_, endpoints_}; }
  using QueryKey = std::array<double, 5>;
  static QueryKey key_of(const Query& query) {
    return {query.start.x, query.start.y, query.goal.x, query.goal.y, query.radius};
  }

  std::string format_path(const Path& path) const;
  Optimum solve(Solver& solver, const Row& row);
  Optimum find_optimum(const Row& row);
  Fault contradiction(const Row& row, Optimum optimum) const;
  double tolerance(double cost) const;

  World& world_;
  World& space_;
  Model model_;
  Endpoints endpoints_;
  bool chords_;
  Checker checker_;
  ChooseSolvers choose_solvers_;
  std::map<double, std::vector<Solver>> solvers_;          // by radius
  std::map<double, std::unique_ptr<Planner>> connectors_;  // by radius, in own units
  std::map<QueryKey, Point> stand_ins_;
  Answer solved_;
};

// Builds each model's judge at its first use.
class Judges {
 public:
  Judges(World& world, Endpoints endpoints, bool chords = false, ChooseSolvers choose = usual_solvers)
      : world_(world), endpoints_(endpoints), chords_(chords), choose_solvers_(choose) {}

  Judge& operator[](Model model) {
    return judges_.try_emplace(model, world_, model, endpoints_, chords_, choose_solvers_).first->second;
  }

 private:
  World& world_;
  Endpoints endpoints_;
  bool chords_;
  ChooseSolvers choose_solvers_;
  std::map<Model, Judge> judges_;
};

void mark_wrong(Row& row, std::string fault);

}  // namespace navbench
