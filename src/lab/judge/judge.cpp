#include "lab/judge/judge.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "algorithms/registry.hpp"
#include "core/base/names.hpp"
#include "core/rules/grid_rule.hpp"
#include "engine/nearest.hpp"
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

Query Judge::query_of(Point start, Point goal, double radius) const {
  const auto place = [&](Point written) {
    return placement().place(frame().crs ? frame().crs->to_plane(written) : written);
  };
  return {place(start), place(goal), radius * frame().scale};
}

Path Judge::adopt(std::vector<Point> points, const Query& query) const {
  for (Point& point : points) point = frame().crs ? frame().crs->to_plane(point) : point;
  return placement().adopt(points, query);
}

bool Judge::connects(const Query& query) {
  std::unique_ptr<Planner>& planner = connectors_[query.radius];
  if (!planner) {
    const double radius = query.radius / frame().scale;
    world_.set_user("reachability", radius);
    planner = Spec(model_ == Model::grid ? "astar"
                   : query.radius == 0   ? "polyanya"
                                         : "tra:f=1")
                  .make_planner(world_, radius);
  }
  solved_.clear();
  return planner->find_path(query, SearchClock(), solved_) == Status::ok;
}

Point Judge::nearest_goal(const Query& query) {
  const auto reaches = [&](Point place) { return connects({query.start, place, query.radius}); };
  return reaches(query.goal) || !reaches(query.start) ? query.goal
                                                      : nearest_reachable(checker_.walls(), query, reaches);
}

void Judge::seek_nearest(const Row& row) {
  const Query query = query_of(row);
  if (!stand_ins_.contains(key_of(query))) stand_ins_[key_of(query)] = nearest_goal(query);
}

void Judge::seek_nearest(const Row& row, Point chosen) {
  const Query query = query_of(row);
  stand_ins_.erase(key_of(query));
  seek_nearest(row);
  Point& nearest = stand_ins_[key_of(query)];
  if (distance(chosen, query.goal) <= distance(nearest, query.goal) + 10 * space_.tolerance()) nearest = chosen;
}

Query Judge::pose(const Row& row) const {
  Query query = query_of(row);
  if (const auto known = stand_ins_.find(key_of(query)); known != stand_ins_.end()) query.goal = known->second;
  return query;
}

std::string Judge::explain_failure(const Query& query) {
  std::string causes;
  for (const auto& [name, end] : {std::pair("start", query.start), std::pair("goal", query.goal)}) {
    if (check({end, end, query.radius}, Status::invalid_endpoint, {})) continue;
    const bool is_on_map = end.x >= 0 && end.y >= 0 && end.x < space_.extent().x && end.y < space_.extent().y;
    causes += causes.empty() ? "" : ", and ";
    causes += checker_.walls().is_walkable(end)
                  ? fmt::format("the disc does not fit at the {}", name)
                  : fmt::format("the {} is {}", name, is_on_map ? "blocked" : "off the map");
  }
  if (!causes.empty()) return causes;
  const Query point{query.start, query.goal};
  const bool has_one_region =
      query.radius > 0 && (space_.has_cells() ? check(point, Status::no_path, {}).has_value() : connects(point));
  return has_one_region ? "the disc does not fit through any passage between the ends"
                        : "the ends are in different regions";
}

// With enough decimals to find each lattice point or cell again.
std::string Judge::format_path(const Path& path) const {
  constexpr double kMetresInADegree = 1e5;
  const bool is_in_degrees = frame().crs && !world_.has_cells();
  const double needed = frame().scale * (space_.has_cells() ? 1e7 : 100) * (is_in_degrees ? kMetresInADegree : 1);
  double steps = 1e9;
  while (steps < needed) steps *= 10;
  std::vector<Point> line = to_polyline(path);
  for (Point& point : line) point = frame().to_written(point);
  return format_linestring(line, steps);
}

void Judge::record(Row& row, const Query& query, Status status, const Answer& answer, bool with_path) {
  row.status = status;
  row.note = answer.note;
  row.moves = model_ == Model::grid ? name_of(space_.rule().moves) : "";
  if (Fault fault = check(query, status, answer.path)) mark_wrong(row, std::move(*fault));
  if (row.note.empty() && (status == Status::no_path || status == Status::invalid_endpoint))
    row.note = explain_failure(query);
  if (status != Status::ok || answer.path.points.empty()) return;
  row.length = path_length(answer.path) / frame().scale;
  if (row.status == Status::ok) row.cost = cost_of(answer.path);
  row.proven = answer.proven;
  if (answer.first_length) row.first_length = *answer.first_length / frame().scale;
  row.waypoints = static_cast<std::int64_t>(count_waypoints(answer.path));
  if (row.status == Status::ok) row.clearance = checker_.clearance(answer.path) / frame().scale;
  if (with_path) row.path = format_path(answer.path);
  if (row.status != Status::ok || stand_ins_.empty()) return;
  const Query asked = query_of(row);
  if (asked.goal == query.goal) return;
  row.status = Status::partial;
  row.note = fmt::format("{}; the path ends {:.6g} from the goal", explain_failure(asked),
                         distance(asked.goal, query.goal) / frame().scale);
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
  const Status earlier = has_path(row.status) ? Status::ok : row.status;
  if (!is_verdict(earlier) || !is_verdict(status)) return std::nullopt;
  if (status != earlier) return fmt::format("one pass says {}, and another {}", name_of(row.status), name_of(status));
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
  const Query query = pose(row);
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
  if (optimum.status == Status::no_path && has_path(row.status)) return "the exact algorithm finds no path";
  if (optimum.status != Status::ok) return std::nullopt;
  if (row.status == Status::no_path) return "the exact algorithm finds a path";
  if (!has_path(row.status)) return std::nullopt;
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

void Judge::compare_with_bound(Row& row, double cost, double bound) const {
  if (!row.optimal_cost || bound == kInfinity || cost <= bound * (*row.optimal_cost + tolerance(*row.optimal_cost)))
    return;
  mark_wrong(row,
             fmt::format(
                 "the guarantee is broken: the path costs {:.6f} and the optimum {:.6f}, but the algorithm promises {}",
                 cost, *row.optimal_cost, bound == 1 ? "the optimum" : fmt::format("at most {} times that", bound)));
}

double Judge::chord_loss(const Row& row) const {
  return chords_ && row.radius > 0 ? 1 - std::sin(kHalfChord) / kHalfChord : 0;
}

}  // namespace navbench
