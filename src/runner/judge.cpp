#include "runner/judge.hpp"

#include <algorithm>
#include <numbers>

#include "algorithms/registry.hpp"
#include "io/maps/wkt.hpp"

namespace navbench {
namespace {

constexpr double kHalfChord = 2.5 * std::numbers::pi / 180;

}  // namespace

void mark_wrong(Row& row, std::string fault) {
  row.status = Status::wrong;
  row.note = std::move(fault);
}

Judge::Judge(World& world, Model model, Endpoints endpoints, bool chords)
    : world_(world),
      space_(world.for_model(model)),
      model_(model),
      endpoints_(endpoints),
      chords_(chords),
      checker_(space_, chords ? std::cos(kHalfChord) : 1) {}

void Judge::record(Row& row, const Query& query, Status status, const Answer& answer, bool with_path) {
  row.status = status;
  row.note.clear();
  if (Fault fault = check(query, status, answer.path)) mark_wrong(row, std::move(*fault));
  if (status != Status::ok || answer.path.points.empty()) return;
  row.length = path_length(answer.path) / frame().scale;
  row.proven = answer.proven;
  if (answer.first_length) row.first_length = *answer.first_length / frame().scale;
  row.waypoints = static_cast<std::int64_t>(count_waypoints(answer.path));
  if (row.status == Status::ok) row.clearance = checker_.clearance(answer.path) / frame().scale;
  if (!with_path) return;
  std::vector<Point> line = to_polyline(answer.path);
  for (Point& point : line) point = frame().to_user(point);
  row.path = format_linestring(line);
}

const Judge::ExactSolver& Judge::solve_exactly(const Row& row) {
  ExactSolver& exact = solvers_[row.radius];
  if (!exact.planner) {
    world_.set_user("optimal_length", row.radius);
    exact.planner = Spec(model_ == Model::grid ? "jps"
                         : row.radius == 0     ? "polyanya"
                                               : "tangent")
                        .make_planner(world_, row.radius);
  }
  const Query query = query_of(row);
  if (!exact.query || exact.query->start != query.start || exact.query->goal != query.goal) {
    exact.answer.clear();
    exact.status = exact.planner->find_path(query, SearchClock(), exact.answer);
    exact.query = query;
  }
  return exact;
}

void Judge::compare_with_optimum(Row& row) {
  const ExactSolver& exact = solve_exactly(row);
  if (exact.status == Status::no_path && row.status == Status::ok) mark_wrong(row, "the exact algorithm finds no path");
  if (exact.status != Status::ok) return;
  const double optimum = path_length(exact.answer.path) / frame().scale;
  row.optimal_length = optimum;
  if (row.status == Status::no_path) mark_wrong(row, "the exact algorithm finds a path");
  if (row.status != Status::ok) return;
  const double tolerance = 10 * space_.tolerance() / frame().scale + 1e-7 * optimum;
  if (row.length < optimum * (1 - chord_loss(row)) - tolerance)
    mark_wrong(row, "the path is shorter than the exact algorithm's");
  if (row.proven == true && row.length > optimum + tolerance) mark_wrong(row, "the path is proven, but not optimal");
}

double Judge::chord_loss(const Row& row) const {
  return chords_ && row.radius > 0 ? 1 - std::sin(kHalfChord) / kHalfChord : 0;
}

}  // namespace navbench
