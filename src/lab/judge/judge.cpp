#include "lab/judge/judge.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "io/maps/wkt.hpp"
#include "lab/check/shortest_steps.hpp"

namespace navbench {
namespace {

constexpr double kHalfChord = 2.5 * std::numbers::pi / 180;

}  // namespace

void mark_wrong(Row& row, std::string fault) {
  row.status = Status::wrong;
  row.note = std::move(fault);
}

Judge::Judge(World& world, Model model, Endpoints endpoints, bool chords)
    : placement_(world, model, endpoints),
      reachability_(placement_),
      space_(placement_.space()),
      chords_(chords),
      checker_(space_, chords ? std::cos(kHalfChord) : 1) {}

Query Judge::query_of(const Row& row) const {
  Query query = placement_.query(row.start(), row.goal(), row.radius);
  query.is_single_precision = chords_;
  return query;
}

Fault Judge::check_steps(const Query& query, const Path& walk, int sight) const {
  constexpr int kMaxCheckedCells = 64 * 64;
  const GridMap& map = space_.grid();
  if (query.radius > 0 || map.width() * map.height() > kMaxCheckedCells) return std::nullopt;
  return check_shortest_steps(checker_.walls(), tiles_, walk, sight);
}

std::string Judge::explain_failure(const Query& query) {
  std::string causes;
  for (const auto& [name, in_place] : {std::pair("start", query.at_start()), std::pair("goal", query.at_goal())}) {
    if (check(in_place, Status::invalid_endpoint, {})) continue;
    const Point end = in_place.start;
    const bool is_on_map = end.x >= 0 && end.y >= 0 && end.x < space_.extent().x && end.y < space_.extent().y;
    causes += causes.empty() ? "" : ", and ";
    causes += checker_.walls().is_walkable(end)
                  ? fmt::format("the disc does not fit at the {}", name)
                  : fmt::format("the {} is {}", name, is_on_map ? "blocked" : "off the map");
  }
  if (!causes.empty()) return causes;
  const Query point = query.with_radius(0);
  const bool has_one_region = query.radius > 0 && (space_.has_cells() ? check(point, Status::no_path, {}).has_value()
                                                                      : reachability_.connects(point));
  return has_one_region ? "the disc does not fit through any passage between the ends"
                        : "the ends are in different regions";
}

// With enough decimals to find each lattice point or cell again.
std::string Judge::format_path(const std::vector<Position>& line) const {
  constexpr double kMetresInADegree = 1e5;
  const bool is_in_degrees = space_.frame().crs && !placement_.world().has_cells();
  const double needed =
      space_.frame().scale * (space_.has_cells() ? 1e7 : 100) * (is_in_degrees ? kMetresInADegree : 1);
  double steps = 1e9;
  while (steps < needed) steps *= 10;
  return format_linestring(line, steps);
}

void Judge::record(Row& row, const Query& query, Status status, const Answer& answer, bool with_path) {
  row.status = status;
  row.note = answer.note;
  row.moves = placement_.model() == Model::grid ? name_of(space_.rule().moves) : "";
  if (Fault fault = check(query, status, answer.path)) mark_wrong(row, std::move(*fault));
  if (row.note.empty() && (status == Status::no_path || status == Status::invalid_endpoint))
    row.note = explain_failure(query);
  if (status != Status::ok || answer.path.points.empty()) return;
  std::vector<Position> line;
  if (row.status == Status::ok) {
    const auto [length, cost, surface_length] = placement_.measure(query, answer.path, with_path ? &line : nullptr);
    row.length = length;
    row.cost = cost;
    if (!std::isnan(surface_length)) row.surface_length = surface_length;
  } else {
    row.length = placement_.length(answer.path);
    if (with_path) placement_.write(answer.path, line);
  }
  row.proven = answer.proven;
  if (answer.first_length) row.first_length = *answer.first_length / space_.frame().scale;
  row.waypoints = static_cast<std::int64_t>(count_waypoints(answer.path));
  if (row.status == Status::ok && !space_.rule().is_on_hexagons())
    row.clearance = checker_.clearance(query, answer.path) / space_.frame().scale;
  if (with_path) row.path = format_path(line);
  if (row.status != Status::ok) return;
  const Query asked = query_of(row);
  if (asked.has_ends_of(query)) return;
  row.status = Status::partial;
  const auto to_scale = [&](const Query& each) {
    return Point3{space_.frame().to_picture(each.goal), each.goal_height / space_.frame().scale};
  };
  row.note = fmt::format("{}; the path ends {:.6g} from the goal", explain_failure(asked),
                         distance(to_scale(asked), to_scale(query)));
}

// Steps on a grid are priced exactly, however cheap they are.
double Judge::tolerance(double cost) const {
  return (placement_.model() == Model::plane ? 10 * space_.tolerance() / space_.frame().scale : 0) + 1e-7 * cost;
}

Fault Judge::compare_with_earlier(const Row& row, const Query& query, Status status, const Answer& answer) const {
  const auto is_verdict = [](Status said) {
    return said == Status::ok || said == Status::no_path || said == Status::invalid_endpoint;
  };
  const Status earlier = has_path(row.status) ? Status::ok : row.status;
  if (!is_verdict(earlier) || !is_verdict(status)) return std::nullopt;
  if (status != earlier) return fmt::format("one pass says {}, and another {}", name_of(row.status), name_of(status));
  if (status != Status::ok || !row.cost) return std::nullopt;
  const double excess = placement_.cost(query, answer.path) - *row.cost;
  const bool is_disproved =
      std::abs(excess) > tolerance(*row.cost) && (excess > 0 ? answer.proven : row.proven == true);
  return is_disproved ? Fault("the path is proven, but another pass found a shorter one") : std::nullopt;
}

double Judge::chord_loss(const Row& row) const {
  return chords_ && row.radius > 0 ? 1 - std::sin(kHalfChord) / kHalfChord : 0;
}

double Judge::rounding_loss(const Row& row, const Query& query) const {
  if (!space_.is_surface() || !query.is_single_precision) return 0;
  return 2 * static_cast<double>(row.waypoints.value_or(0)) * space_.surface().slack() / space_.frame().scale;
}

}  // namespace navbench
