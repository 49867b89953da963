#include "bench/judge.hpp"

#include <map>

#include <fmt/format.h>

#include "bench/registry.hpp"
#include "io/wkt.hpp"

namespace navbench {
namespace {

void mark_wrong(Row& row, std::string fault) {
  row.status = Status::wrong;
  row.note = std::move(fault);
}

// The optimum for one model and radius, from an exact algorithm.
class Oracle {
 public:
  Oracle(World& world, Model model, double radius, double chord_loss) : chord_loss_(radius > 0 ? chord_loss : 0) {
    try {
      world.set_user("optimal_length");
      planner_ = Spec(model == Model::grid ? "jps" : "polyanya").make_planner(world, radius);
    } catch (const Unsupported&) {
      planner_ = nullptr;
    }
  }

  void judge(Row& row, const Query& query) {
    if (!planner_) return;
    if (!last_query_ || last_query_->start != query.start || last_query_->goal != query.goal) {
      answer_.clear();
      status_ = planner_->find_path(query, Stopwatch(), answer_);
      last_query_ = query;
    }
    if (status_ == Status::no_path && row.status == Status::ok) mark_wrong(row, "the exact algorithm finds no path");
    if (status_ != Status::ok) return;
    const double optimum = path_length(answer_.path);
    row.optimal_length = optimum;
    if (row.status == Status::no_path) mark_wrong(row, "the exact algorithm finds a path");
    if (row.status != Status::ok) return;
    const double tolerance = 1e-5 + 1e-7 * optimum;
    if (row.length < optimum * (1 - chord_loss_) - tolerance)
      mark_wrong(row, "the path is shorter than the exact algorithm's");
    if (row.proven == true && row.length > optimum + tolerance) mark_wrong(row, "the path is proven, but not optimal");
  }

 private:
  double chord_loss_;
  std::unique_ptr<Planner> planner_;
  std::optional<Query> last_query_;
  Status status_ = Status::unsupported;
  Answer answer_;
};

}  // namespace

Query query_of(const Row& row, Endpoints endpoints) {
  const Point offset = row.model == Model::plane && endpoints == Endpoints::corner ? Point{} : Point{0.5, 0.5};
  return {Point{row.start_x, row.start_y} + offset, Point{row.goal_x, row.goal_y} + offset, row.radius};
}

void record_answer(Row& row, const Query& query, Status status, const Answer& answer, Checker& checker,
                   bool with_path) {
  row.status = status;
  row.note.clear();
  if (Fault fault = checker.check(query, row.model, status, answer.path)) mark_wrong(row, std::move(*fault));
  if (status != Status::ok || answer.path.points.empty()) return;
  row.length = path_length(answer.path);
  row.proven = answer.proven;
  row.first_length = answer.first_length;
  row.waypoints = static_cast<std::int64_t>(count_waypoints(answer.path));
  if (with_path) row.path = format_linestring(to_polyline(answer.path));
}

void hold_against_optimum(std::span<Row> rows, World& world, Endpoints endpoints, double chord_loss) {
  std::map<std::pair<Model, double>, Oracle> oracles;
  for (Row& row : rows) {
    if (row.status == Status::unsupported) continue;
    Oracle& oracle =
        oracles.try_emplace({row.model, row.radius}, world, row.model, row.radius, chord_loss).first->second;
    oracle.judge(row, query_of(row, endpoints));
  }
}

}  // namespace navbench
