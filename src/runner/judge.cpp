#include "runner/judge.hpp"

#include <algorithm>
#include <numbers>

#include "algorithms/registry.hpp"
#include "base/names.hpp"
#include "check/grid_rule.hpp"
#include "io/maps/wkt.hpp"

namespace navbench {
namespace {

constexpr double kHalfChord = 2.5 * std::numbers::pi / 180;

}  // namespace

void mark_wrong(Row& row, std::string fault) {
  row.status = Status::wrong;
  row.note = std::move(fault);
}

Judge::Judge(World& world, Model model, Endpoints endpoints, bool chords, ChooseSolvers choose)
    : world_(world),
      space_(world.for_model(model)),
      model_(model),
      endpoints_(endpoints),
      chords_(chords),
      checker_(space_, chords ? std::cos(kHalfChord) : 1),
      choose_solvers_(choose) {}

void Judge::record(Row& row, const Query& query, Status status, const Answer& answer, bool with_path) {
  row.status = status;
  row.note = answer.note;
  row.moves = model_ == Model::grid ? name_of(space_.rule().moves) : "";
  if (Fault fault = check(query, status, answer.path)) mark_wrong(row, std::move(*fault));
  if (status != Status::ok || answer.path.points.empty()) return;
  row.length = path_length(answer.path) / frame().scale;
  if (row.status == Status::ok) row.cost = cost_of(answer.path);
  row.proven = answer.proven;
  if (answer.first_length) row.first_length = *answer.first_length / frame().scale;
  row.waypoints = static_cast<std::int64_t>(count_waypoints(answer.path));
  if (row.status == Status::ok) row.clearance = checker_.clearance(answer.path) / frame().scale;
  if (!with_path) return;
  std::vector<Point> line = to_polyline(answer.path);
  for (Point& point : line) point = frame().to_user(point);
  row.path = format_linestring(line);
}

double Judge::cost_of(const Path& path) const {
  const bool is_length = model_ == Model::plane || space_.rule().cost_is_length();
  return (is_length ? path_length(path) : GridRule(space_.grid(), 0).path_cost(path)) / frame().scale;
}

// Steps on a grid are priced exactly, however cheap they are.
double Judge::tolerance(double cost) const {
  return (model_ == Model::plane ? 10 * space_.tolerance() / frame().scale : 0) + 1e-7 * cost;
}

Fault Judge::compare_with_earlier(const Row& row, Status status, const Answer& answer) const {
  const auto is_verdict = [](Status said) {
    return said == Status::ok || said == Status::no_path || said == Status::invalid_endpoint;
  };
  if (!is_verdict(row.status) || !is_verdict(status)) return std::nullopt;
  if (status != row.status)
    return fmt::format("one pass says {}, and another {}", name_of(row.status), name_of(status));
  if (status != Status::ok || !row.cost) return std::nullopt;
  const double excess = cost_of(answer.path) - *row.cost;
  const bool is_disproved =
      std::abs(excess) > tolerance(*row.cost) && (excess > 0 ? answer.proven : row.proven == true);
  return is_disproved ? Fault("the path is proven, but another pass found a shorter one") : std::nullopt;
}

Judge::Optimum Judge::solve(Solver& solver, const Row& row) {
  if (!solver.planner) {
    world_.set_user("optimal_length", row.radius);
    solver.planner = solver.spec.make_planner(world_, row.radius);
  }
  const Query query = query_of(row);
  if (solver.query && solver.query->start == query.start && solver.query->goal == query.goal) return solver.optimum;
  solver.query = query;
  solved_.clear();
  const Status status = solver.planner->find_path(query, SearchClock(), solved_);
  if (check(query, status, solved_.path)) return solver.optimum = {Status::wrong};
  return solver.optimum = {status, status == Status::ok ? cost_of(solved_.path) : 0};
}

// Of two legal paths the cheaper is right, and any legal path disproves a claim that there is none.
Judge::Optimum Judge::find_optimum(const Row& row) {
  std::vector<Solver>& solvers = solvers_[row.radius];
  if (solvers.empty()) {
    const auto [first, second] = choose_solvers_(model_, space_.rule(), row.radius);
    solvers.push_back({first});
    if (second) solvers.push_back({*second});
  }
  const Optimum first = solve(solvers.front(), row);
  // The name covers its variants too, such as jps+.
  const bool grades_itself = row.algorithm.starts_with(solvers.front().spec.algorithm().name);
  const bool has_failed = first.status == Status::wrong || first.status == Status::limit;
  if (solvers.size() == 1 || !(grades_itself || has_failed || contradiction(row, first))) return first;
  const Optimum second = solve(solvers.back(), row);
  const bool is_better =
      second.status == Status::ok && (first.status != Status::ok || second.cost < first.cost - tolerance(first.cost));
  return has_failed || is_better ? second : first;
}

Fault Judge::contradiction(const Row& row, Optimum optimum) const {
  if (optimum.status == Status::no_path && row.status == Status::ok) return "the exact algorithm finds no path";
  if (optimum.status != Status::ok) return std::nullopt;
  if (row.status == Status::no_path) return "the exact algorithm finds a path";
  if (row.status != Status::ok) return std::nullopt;
  const std::optional<double> cost = row.cost_or_length();
  if (cost < optimum.cost * (1 - chord_loss(row)) - tolerance(optimum.cost))
    return "the path is shorter than the exact algorithm's";
  if (row.proven == true && cost > optimum.cost + tolerance(optimum.cost)) return "the path is proven, but not optimal";
  return std::nullopt;
}

void Judge::compare_with_optimum(Row& row) {
  const Optimum optimum = find_optimum(row);
  if (optimum.status == Status::ok) {
    row.optimal_cost = optimum.cost;
    if (space_.rule().cost_is_length()) row.optimal_length = optimum.cost;
  }
  if (Fault fault = contradiction(row, optimum)) mark_wrong(row, std::move(*fault));
}

double Judge::chord_loss(const Row& row) const {
  return chords_ && row.radius > 0 ? 1 - std::sin(kHalfChord) / kHalfChord : 0;
}

}  // namespace navbench
