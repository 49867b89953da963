#include "bench/judge.hpp"

#include <algorithm>
#include <numbers>

#include "bench/registry.hpp"
#include "io/wkt.hpp"

namespace navbench {
namespace {

constexpr double kHalfChord = 2.5 * std::numbers::pi / 180;

// How far, in lattice units, an end on a polygon map's wall may be moved to get inside.
constexpr int kMostSettling = 3;

Point whole_point(Point point) { return {std::round(point.x), std::round(point.y)}; }

}  // namespace

void mark_wrong(Row& row, std::string fault) {
  row.status = Status::wrong;
  row.note = std::move(fault);
}

Judge::Judge(World& world, Model model, Endpoints endpoints, bool chords)
    : world_(world),
      stage_(stage_of(world, model)),
      model_(model),
      endpoints_(endpoints),
      chords_(chords),
      checker_(stage_, chords ? std::cos(kHalfChord) : 1) {}

Query Judge::query_of(const Row& row) const {
  return {place({row.start_x, row.start_y}), place({row.goal_x, row.goal_y}), row.radius * frame().scale};
}

Point Judge::place(Point user) const {
  const Point own = frame().to_own(user);
  if (stage_.has_cells()) {
    // On a raster, a point on a cell border must not fall short of it by rounding.
    const Point corner{std::floor(own.x + 1e-7), std::floor(own.y + 1e-7)};
    return model_ == Model::plane && endpoints_ == Endpoints::corner ? corner : corner + Point{0.5, 0.5};
  }
  const Point nearest = whole_point(own);
  for (int reach = 0; reach <= kMostSettling; ++reach) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        if (std::max(std::abs(x), std::abs(y)) == reach && checker_.walls().is_walkable(nearest + real({x, y})))
          return nearest + real({x, y});
      }
    }
  }
  return nearest;
}

Path Judge::adopt(const std::vector<Point>& points, const Query& query) const {
  Path path;
  for (const Point user : points) {
    Point own = frame().to_own(user);
    if (stage_.has_cells()) {
      if (const Point half_cell = whole_point(own * 2) * 0.5; distance(own, half_cell) < 1e-6) own = half_cell;
    } else {
      own = whole_point(own);
      for (const Point end : {query.start, query.goal}) own = distance(own, end) <= 2 * kMostSettling ? end : own;
    }
    path.points.push_back(own);
  }
  return path;
}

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

const Judge::Oracle& Judge::ask_oracle(const Row& row) {
  Oracle& oracle = oracles_[row.radius];
  if (!oracle.planner) {
    world_.set_user("optimal_length", row.radius);
    oracle.planner = Spec(model_ == Model::grid ? "jps"
                          : row.radius == 0     ? "polyanya"
                                                : "tangent")
                         .make_planner(world_, row.radius);
  }
  const Query query = query_of(row);
  if (!oracle.query || oracle.query->start != query.start || oracle.query->goal != query.goal) {
    oracle.answer.clear();
    oracle.status = oracle.planner->find_path(query, Stopwatch(), oracle.answer);
    oracle.query = query;
  }
  return oracle;
}

void Judge::hold_against_optimum(Row& row) {
  const Oracle& oracle = ask_oracle(row);
  if (oracle.status == Status::no_path && row.status == Status::ok)
    mark_wrong(row, "the exact algorithm finds no path");
  if (oracle.status != Status::ok) return;
  const double optimum = path_length(oracle.answer.path) / frame().scale;
  row.optimal_length = optimum;
  if (row.status == Status::no_path) mark_wrong(row, "the exact algorithm finds a path");
  if (row.status != Status::ok) return;
  const double tolerance = 10 * stage_.tolerance() / frame().scale + 1e-7 * optimum;
  if (row.length < optimum * (1 - chord_loss(row)) - tolerance)
    mark_wrong(row, "the path is shorter than the exact algorithm's");
  if (row.proven == true && row.length > optimum + tolerance) mark_wrong(row, "the path is proven, but not optimal");
}

double Judge::chord_loss(const Row& row) const {
  return chords_ && row.radius > 0 ? 1 - std::sin(kHalfChord) / kHalfChord : 0;
}

}  // namespace navbench
