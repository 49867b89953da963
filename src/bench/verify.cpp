#include "bench/verify.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include <fmt/format.h>

#include "io/csv.hpp"
#include "io/locate_files.hpp"
#include "io/map_file.hpp"
#include "io/sha256.hpp"
#include "io/wkt.hpp"

namespace navbench {
namespace {

// Arcs may be written as chords of up to 5 degrees, which cut a little inside them.
constexpr double kHalfChord = 2.5 * std::numbers::pi / 180;

// A map at the size that some rows are posed on.
struct MapKey {
  std::filesystem::path file;
  int width = 0;
  int height = 0;
  auto operator<=>(const MapKey&) const = default;
};

class Verifier {
 public:
  Verifier(const Submission& submission, const Listener& listener)
      : submission_(submission),
        plan_(make_plan(submission.selection, listener)),
        finder_(submission.selection.map, submission.selection.map_folder),
        csv_(TextFile(submission.file)) {}

  Verdicts run(const Listener& listener) {
    require_columns();
    while (csv_.next_row()) read_row();
    if (verdicts_.rows.empty()) csv_.file().fail("there is no row under the column names");
    for (const auto& [map, positions] : rows_on_) judge(map, positions);
    if (!plan_.scenarios.empty() && answered_.size() < plan_.query_count()) {
      listener.notice(
          fmt::format("{} of the {} queries have no row", plan_.query_count() - answered_.size(), plan_.query_count()));
    }
    verdicts_.inputs = plan_.inputs;
    verdicts_.inputs.push_back({submission_.file.string(), sha256(read_bytes(submission_.file))});
    return std::move(verdicts_);
  }

 private:
  bool has(std::string_view column) const { return csv_.find_column(column).has_value(); }
  bool has_endpoints() const { return has("start_x") && has("start_y") && has("goal_x") && has("goal_y"); }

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
        if (const auto position = csv_.find_column(column.name)) column.parse(csv_.field(*position), row);
      }
      paths_.push_back({row.path.empty() ? std::vector<Point>() : parse_linestring(row.path), {}});
    });
    if (row.radius < 0) csv_.file().fail("the radius is negative; use 0 for a point");
    if (row.model == Model::grid && row.radius > kRadiusOfOneCell)
      csv_.file().fail("the grid model takes no radius above 0.5");
    if (!has("status")) row.status = paths_.back().points.empty() ? Status::no_path : Status::ok;
    rows_on_[plan_.scenarios.empty() ? place_by_map(row) : place_by_scenario(row)].push_back(verdicts_.rows.size());
    verdicts_.rows.push_back(std::move(row));
    verdicts_.lines.push_back(csv_.file().line_number());
  }

  MapKey place_by_map(Row& row) {
    const auto [known, is_new] = map_files_.try_emplace(row.map);
    if (is_new) known->second = finder_.find(submission_.file, {row.map, 0, 0, csv_.file().line_number()});
    row.map = known->second.filename().string();
    return {known->second};
  }

  const PlannedScenario& find_scenario(const Row& row) const {
    const PlannedScenario* found = nullptr;
    for (const PlannedScenario& planned : plan_.scenarios) {
      const std::filesystem::path& file = planned.scenario.file;
      if (has("scenario") && file.filename() != std::filesystem::path(row.scenario).filename()) continue;
      if (plan_.scenarios.size() > 1 && !row.set.empty() && planned.set != row.set) continue;
      if (found != nullptr) csv_.file().fail("two scenarios have this name; add a column 'set' with the folder's name");
      found = &planned;
    }
    if (found == nullptr)
      csv_.file().fail(fmt::format("the scenario '{}' was not given; name it or its folder", row.scenario));
    return *found;
  }

  MapKey place_by_scenario(Row& row) {
    const PlannedScenario& planned = find_scenario(row);
    if (row.query < 0 || row.query >= std::ssize(planned.scenario.queries)) {
      csv_.file().fail(fmt::format("there is no query {}; the scenario has {}, counted from 0", row.query,
                                   planned.scenario.queries.size()));
    }
    const Row stated = row;
    planned.describe_query(row.query, row);
    if (has_endpoints() && (query_of(stated, Endpoints::center).start != query_of(row, Endpoints::center).start ||
                            query_of(stated, Endpoints::center).goal != query_of(row, Endpoints::center).goal)) {
      csv_.file().fail(fmt::format("these are not the ends of query {}; queries are counted from 0", row.query));
    }
    answered_.emplace(&planned, row.query);
    const std::uint32_t map = planned.scenario.queries[row.query].map;
    return {planned.map_files[map], planned.scenario.maps[map].width, planned.scenario.maps[map].height};
  }

  void judge(const MapKey& map, const std::vector<std::size_t>& positions) {
    World world(read_map(TextFile(map.file)).scaled(map.width, map.height), submission_.selection.terrain);
    Checker checker(world.grid(), std::cos(kHalfChord));
    std::vector<Row> rows;
    for (const std::size_t position : positions) {
      Row& row = rows.emplace_back(std::move(verdicts_.rows[position]));
      const Query query = query_of(row, submission_.endpoints);
      Answer answer;
      answer.path = std::move(paths_[position]);
      answer.proven = row.proven.value_or(false);
      answer.first_length = row.first_length;
      const std::optional<double> claimed = std::exchange(row.length, std::nullopt);
      row.optimal_length.reset();
      // An empty path does not say which of the two reasons holds.
      if (!has("status") && row.status == Status::no_path &&
          checker.expected_status(query, row.model) == Status::invalid_endpoint) {
        row.status = Status::invalid_endpoint;
      }
      record_answer(row, query, row.status, answer, checker, true);
      if (row.time_ns) row.clock = "own";
      // Claimed lengths are often rounded to two decimals.
      if (row.status == Status::ok && claimed && row.length &&
          std::abs(*claimed - *row.length) > 0.01 + chord_loss() * *claimed) {
        row.status = Status::wrong;
        row.note = fmt::format("the path is {:.6f} long, not {}", *row.length, *claimed);
      }
    }
    hold_against_optimum(rows, world, submission_.endpoints, chord_loss());
    for (std::size_t i = 0; i < positions.size(); ++i) verdicts_.rows[positions[i]] = std::move(rows[i]);
  }

  static double chord_loss() { return 1 - std::sin(kHalfChord) / kHalfChord; }

  const Submission& submission_;
  Plan plan_;
  MapFinder finder_;
  CsvReader csv_;
  Verdicts verdicts_;
  std::vector<Path> paths_;
  std::map<MapKey, std::vector<std::size_t>> rows_on_;
  std::map<std::string, std::filesystem::path> map_files_;
  std::set<std::pair<const PlannedScenario*, std::int64_t>> answered_;
};

}  // namespace

Verdicts verify(const Submission& submission, const Listener& listener) {
  return Verifier(submission, listener).run(listener);
}

}  // namespace navbench
