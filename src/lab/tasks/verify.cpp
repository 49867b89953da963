#include "lab/tasks/verify.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "core/base/notice.hpp"
#include "io/maps/wkt.hpp"
#include "io/scenarios/locate_files.hpp"
#include "io/scenarios/timeline.hpp"
#include "io/text/csv.hpp"

namespace navbench {
namespace {

class Verifier {
 public:
  Verifier(const Submission& submission, const Notify& notify)
      : submission_(submission),
        notify_(notify),
        plan_(make_plan(submission.selection, notify)),
        finder_(submission.selection.map, submission.selection.map_folder),
        csv_(TextFile(submission.file, notify), "path") {}

  Verdicts run() {
    require_columns();
    while (csv_.next_row()) read_row();
    if (verdicts_.rows.empty()) csv_.file().fail("there is no row under the column names");
    verdicts_.inputs = plan_.inputs;
    for (const auto& [source, positions] : rows_on_) {
      engine::Map map(source, notify_);
      if (plan_.scenarios.empty())
        std::ranges::move(hash_map(source, map.content()), std::back_inserter(verdicts_.inputs));
      judge_all(map, positions);
    }
    for (const auto& [planned, by_query] : rows_on_changing_) judge_changing(*planned, by_query);
    if (!plan_.scenarios.empty() && answered_.size() < plan_.query_count()) {
      notify_(
          fmt::format("{} of the {} queries have no row", plan_.query_count() - answered_.size(), plan_.query_count()));
    }
    describe_scenarios();
    verdicts_.inputs.push_back(hash_file(submission_.file));
    return std::move(verdicts_);
  }

 private:
  using RowsByQuery = std::map<std::size_t, std::vector<std::size_t>>;

  bool has(std::string_view column) const { return csv_.find_column(column).has_value(); }
  bool has_endpoints() const { return has("start_x") && has("start_y") && has("goal_x") && has("goal_y"); }

  // Rows that name only their maps have scenarios of their own making.
  void describe_scenarios() {
    std::map<std::pair<std::string, std::string>, PlannedScenario> stated;
    for (const auto& [source, positions] : rows_on_) {
      for (const std::size_t position : plan_.scenarios.empty() ? positions : std::vector<std::size_t>()) {
        const Row& row = verdicts_.rows[position];
        PlannedScenario& planned =
            stated.try_emplace({row.set, row.scenario}, PlannedScenario{{row.scenario}, row.set}).first->second;
        if (planned.maps.empty() || planned.maps.back() != source) planned.maps.push_back(source);
      }
    }
    Json& scenarios = verdicts_.scenarios;
    for (const auto& [name, planned] : stated) scenarios.push_back(planned.describe(scenarios.size()));
    for (const PlannedScenario& planned : plan_.scenarios) scenarios.push_back(planned.describe(scenarios.size()));
    std::map<std::pair<std::string, std::string>, std::size_t> rows;
    for (const Row& row : verdicts_.rows) ++rows[{row.set, row.scenario}];
    for (Json& scenario : scenarios) scenario["rows"] = rows[{scenario["set"], scenario["scenario"]}];
  }

  void require_columns() const {
    const auto require = [&](bool holds, const std::string& remedy) {
      if (!holds) csv_.file().fail(remedy);
    };
    require(has("path"), "there is no column 'path'; add one that holds a WKT LINESTRING");
    require(has("model") || submission_.model,
            "there is no column 'model'; add one, or give --model grid or --model plane");
    if (plan_.scenarios.empty()) {
      require(has_endpoints(), "name the scenarios, or add the columns start_x, start_y, goal_x and goal_y");
      require(has("map") || !submission_.selection.map.empty(),
              "name the scenarios, give --map, or add a column 'map'");
    } else {
      require(has("query"), "there is no column 'query'; add each query's position in its scenario, from 0");
      require(has("scenario") || plan_.scenarios.size() == 1,
              "there is no column 'scenario'; add one with the file names");
    }
  }

  void read_row() {
    Row row;
    row.scenario = submission_.file.filename().string();
    row.algorithm = submission_.file.stem().string();
    row.query = std::ssize(verdicts_.rows);
    row.model = submission_.model.value_or(Model::grid);
    row.radius = submission_.radius;
    csv_.file().at_this_line([&] {
      for (const Column& column : columns()) {
        if (const auto position = csv_.find_column(column.name))
          column.parse(column.is_text() ? csv_text(csv_.field(*position)) : csv_.number(*position), row);
      }
      paths_.push_back(row.path.empty() ? std::vector<Position>() : parse_linestring(row.path));
    });
    const MovementRule& rule = submission_.selection.rule;
    // A map says itself that it has hexagons.
    if (!row.moves.empty() && row.moves != name_of(rule.moves) && row.moves != name_of(MoveSet::six)) {
      csv_.file().fail(fmt::format("this row is of the moves {}; give the same --moves, and the rest of its rule",
                                   quote(row.moves)));
    }
    if (row.model == Model::plane && !rule.is_default() && (!has("status") || row.status != Status::unsupported)) {
      csv_.file().fail(
          "a path in the plane has no moves or costs; verify it without --moves, --diagonal-cost and --costs");
    }
    if (row.radius < 0) csv_.file().fail("the radius is negative; use 0 for a point");
    if (!has("status")) row.status = paths_.back().empty() ? Status::no_path : Status::ok;
    (plan_.scenarios.empty() ? rows_on_[place_by_map(row)] : place_by_scenario(row)).push_back(verdicts_.rows.size());
    verdicts_.rows.push_back(std::move(row));
    verdicts_.lines.push_back(csv_.file().line_number());
  }

  MapSource place_by_map(Row& row) {
    if (row.edits > 0)
      csv_.file().fail("this row is of a changing map; name its scenario, as --save-scenario writes it");
    const auto [known, is_new] = map_files_.try_emplace(row.map);
    if (is_new) known->second = finder_.find(submission_.file, {row.map, 0, 0, csv_.file().line_number()});
    row.map = plain_name(known->second);
    return submission_.selection.source_of(known->second);
  }

  const PlannedScenario& find_scenario(const Row& row) const {
    const PlannedScenario* found = nullptr;
    for (const PlannedScenario& planned : plan_.scenarios) {
      const std::filesystem::path& file = planned.heading.file;
      // Queries that were drawn for a map go by its name, and --save-scenario gives them another.
      const bool is_saved_draw = plan_.scenarios.size() == 1 && has_endpoints() && planned.maps.size() == 1 &&
                                 plain_name(planned.maps.front().file) == plain_name(row.scenario);
      if (has("scenario") && plain_name(file) != plain_name(row.scenario) && !is_saved_draw) continue;
      if (plan_.scenarios.size() > 1 && !row.set.empty() && planned.set != row.set) continue;
      if (found != nullptr) csv_.file().fail("two scenarios have this name; add a column 'set' with the folder's name");
      found = &planned;
    }
    if (found == nullptr)
      csv_.file().fail(fmt::format("the scenario '{}' was not given; name it or its folder", row.scenario));
    return *found;
  }

  // The list in which the row waits for its map.
  std::vector<std::size_t>& place_by_scenario(Row& row) {
    const PlannedScenario& planned = find_scenario(row);
    if (!scenarios_.contains(&planned)) scenarios_[&planned] = planned.reread();
    const Scenario& scenario = scenarios_[&planned];
    if (row.query < 0 || row.query >= std::ssize(scenario.queries)) {
      csv_.file().fail(
          fmt::format("there is no query {}; the scenario has {}, counted from 0", row.query, scenario.queries.size()));
    }
    const auto stated = row.ends();
    planned.describe_query(scenario, row.query, row);
    if (has_endpoints() && stated != row.ends()) {
      csv_.file().fail(fmt::format("these are not the ends of query {}; queries are counted from 0", row.query));
    }
    answered_.emplace(&planned, row.query);
    return scenario.is_changing ? rows_on_changing_[&planned][row.query]
                                : rows_on_[planned.maps[scenario.queries[row.query].map]];
  }

  void judge_changing(const PlannedScenario& planned, const RowsByQuery& by_query) {
    const Patches patches = planned.read_patches();
    Timeline timeline(scenarios_[&planned], patches, planned.maps.front());
    for (auto next = by_query.begin(); next != by_query.end();) {
      timeline.skip_to(next->first);
      std::vector<std::size_t> positions;
      for (; next != by_query.end() && !timeline.changes_before(next->first); ++next)
        positions.insert(positions.end(), next->second.begin(), next->second.end());
      engine::Map map({.rule = submission_.selection.rule}, timeline.content());
      judge_all(map, positions);
    }
  }

  void judge_all(engine::Map& map, const std::vector<std::size_t>& positions) {
    Judges judges(map, submission_.endpoints, /*chords=*/true);
    for (const std::size_t position : positions) {
      Row& row = verdicts_.rows[position];
      if (row.status == Status::unsupported) continue;
      try {
        if (map.world().has_integer_ends()) require_cells(row.start(), row.goal());
        judge_row(row, paths_[position], judges);
      } catch (const std::runtime_error& error) {
        throw InputError(submission_.file, verdicts_.lines[position], error.what());
      }
    }
  }

  void judge_row(Row& row, const std::vector<Position>& points, Judges& judges) const {
    Judge& judge = judges[row.model];
    const Placement& placement = judge.placement();
    Query query = judge.query_of(row);
    if (row.status == Status::partial && !points.empty()) {
      // The program's own choice of goal is taken where it is as near.
      const World& space = placement.space();
      const Point3 chosen = space.is_surface() ? placement.query(points.back(), points.back(), 0).goal_in_space()
                                               : Point3{placement.adopt(points, query).points.back(), NAN};
      const Point3 nearest = judge.reachability().nearest_goal(query);
      const Point3 goal{query.goal, space.layers() == Layers::flat ? NAN : query.goal_height};
      query =
          query.towards(distance(chosen, goal) <= distance(nearest, goal) + 10 * space.tolerance() ? chosen : nearest);
    }
    if (row.status == Status::partial) row.status = Status::ok;
    const std::optional<double> claimed = std::exchange(row.length, std::nullopt);
    const std::optional<double> claimed_cost = std::exchange(row.cost, std::nullopt);
    row.optimal_length = row.optimal_cost = row.surface_length = std::nullopt;
    // An empty path does not say which of the two reasons holds.
    if (!has("status") && points.empty() && !judge.check(query, Status::invalid_endpoint, {}))
      row.status = Status::invalid_endpoint;
    judge.record(row, query, row.status, {placement.adopt(points, query), row.proven.value_or(false)}, true);
    if (row.time_ns) row.clock = "own";
    // Claimed lengths are often rounded to two decimals.
    if (has_path(row.status) && claimed && row.length &&
        std::abs(*claimed - *row.length) > 0.01 + judge.chord_loss(row) * *claimed) {
      mark_wrong(row, fmt::format("the path is {:.6f} long, not {}", *row.length, *claimed));
    }
    if (has_path(row.status) && claimed_cost && row.cost &&
        std::abs(*claimed_cost - *row.cost) > 0.01 + (1e-9 + judge.chord_loss(row)) * *claimed_cost) {
      mark_wrong(row,
                 fmt::format("the path costs {:.6f}, not {}; check --costs and --step-cost", *row.cost, *claimed_cost));
    }
    judges.optima(row.model).compare(row, query);
  }

  const Submission& submission_;
  const Notify& notify_;
  Plan plan_;
  MapFinder finder_;
  CsvReader csv_;
  Verdicts verdicts_;
  std::vector<std::vector<Position>> paths_;
  std::map<MapSource, std::vector<std::size_t>> rows_on_;
  std::map<const PlannedScenario*, RowsByQuery> rows_on_changing_;
  std::map<const PlannedScenario*, Scenario> scenarios_;
  std::map<std::string, std::filesystem::path> map_files_;
  std::set<std::pair<const PlannedScenario*, std::int64_t>> answered_;
};

}  // namespace

Verdicts verify(const Submission& submission, const Notify& notify) { return Verifier(submission, notify).run(); }

}  // namespace navbench
