#include "lab/execute/scenario_run.hpp"

#include <algorithm>

#include "lab/execute/calibration.hpp"

namespace navbench {
namespace {

// Unfinished runs are stored by part, so this is part of their format.
std::size_t queries_per_part(const PlannedScenario& planned) {
  constexpr std::size_t kQueriesPerPart = 2048;
  const std::size_t size = planned.heading.is_changing ? planned.changing_part_size : kQueriesPerPart;
  return planned.maps.size() == 1 && size > 0 ? size : planned.selected_count + 1;
}

void add_indexes(Batch& batch, const Row& query, const std::vector<IndexReport>& reports) {
  if (batch.key.part > 0) return;
  for (const IndexReport& report : reports) {
    batch.indexes.push_back({{"set", query.set}, {"scenario", query.scenario}, {"map", query.map}});
    batch.indexes.back().update(to_json(report));
  }
}

}  // namespace

std::size_t changing_part_size(const TimingOptions& options) {
  constexpr std::size_t kMaxKeptPasses = 16;
  return options.warmup + options.repeat <= kMaxKeptPasses ? 256 : 0;
}

std::size_t part_count(const PlannedScenario& planned) {
  return (std::max<std::size_t>(planned.selected_count, 1) - 1) / queries_per_part(planned) + 1;
}

std::size_t part_size(const PlannedScenario& planned, std::size_t part) {
  return std::min(queries_per_part(planned), planned.selected_count - part * queries_per_part(planned));
}

ScenarioRun::ScenarioRun(const PlannedScenario& planned, const TimingOptions& options, RunContext context)
    : planned_(planned),
      options_(options),
      context_(std::move(context)),
      scenario_(planned.reread(planned.filter.query.value_or(0) + 1)),
      selected_(planned.filter.select(scenario_)) {}

std::vector<Row> ScenarioRun::describe(std::span<const std::uint32_t> positions) const {
  std::vector<Row> queries;
  for (const std::uint32_t position : positions) planned_.describe_query(scenario_, position, queries.emplace_back());
  return queries;
}

std::vector<Row> ScenarioRun::draw_more() {
  if (!map_for_drawing_) map_for_drawing_.emplace(planned_.maps.front());
  const std::size_t known = selected_.size();
  planned_.draw_more(scenario_, map_for_drawing_->world());
  selected_ = planned_.filter.select(scenario_);
  return describe(std::span(selected_).subspan(known));
}

void ScenarioRun::measure_on_map(std::uint32_t map, std::span<const Row> queries, Batch& batch) {
  if (!planners_ || planned_.maps.size() > 1) {
    planners_.reset();
    map_.reset();
    planners_.emplace(map_.emplace(planned_.maps[map]), options_, context_);
  }
  std::vector<Row> rows =
      planners_->measure(queries, planned_.draw.may_grow ? [this] { return draw_more(); } : MapPlanners::DrawMore());
  if (batch.rows.empty()) batch.rows.swap(rows);
  std::ranges::move(rows, std::back_inserter(batch.rows));
  batch.notes.add(planners_->take_notes());
  add_indexes(batch, queries.front(), planners_->reports());
}

std::unique_ptr<Replay> ScenarioRun::start_replay(std::size_t pass) const {
  return std::make_unique<Replay>(Timeline(scenario_, patches_, planned_.maps.front()), planned_.maps.front().rule,
                                  options_, context_, pass);
}

// An index that is updated in place depends on its history, so a part and --query give it that of the whole run.
void ScenarioRun::catch_up(Replay& replay, std::size_t from, std::size_t to) const {
  if (from == to) return;
  QueryFilter whole_run = planned_.filter;
  whole_run.query.reset();
  for (const std::uint32_t position : whole_run.select(scenario_)) {
    if (position >= from && position < to) replay.pass_by(describe({&position, 1}).front());
  }
}

void ScenarioRun::measure_changing(std::span<const Row> queries, Batch& batch) {
  if (!options_.index_cache.empty())
    context_.notify("--index-cache is not used on a changing map, where building is measured");
  if (patches_.empty()) patches_ = planned_.read_patches();
  const auto first = static_cast<std::size_t>(queries.front().query);
  const bool is_last_part = batch.key.part + 1 == part_count(planned_);
  if (first < replayed_) replays_.clear();
  replays_.resize(options_.warmup + options_.repeat);

  Measurement measurement(queries, options_, context_);
  Stopwatch latest;
  for (std::size_t pass = 0; pass < replays_.size(); ++pass) {
    latest = Stopwatch(options_.clock);
    const std::size_t stands_at = replays_[pass] ? replayed_ : 0;
    if (!replays_[pass]) replays_[pass] = start_replay(pass);
    catch_up(*replays_[pass], stands_at, first);
    replays_[pass]->run(queries, measurement);
    if (pass + 1 == replays_.size()) add_indexes(batch, queries.front(), replays_[pass]->reports());
    if (is_last_part) replays_[pass].reset();
  }
  replayed_ = queries.back().query + 1;

  const Extension extension(options_, measurement);
  std::size_t passes = options_.repeat;
  for (; part_count(planned_) == 1 && extension.allows_pass(passes, latest.elapsed()); ++passes) {
    latest = Stopwatch(options_.clock);
    start_replay(options_.warmup + passes)->run(queries, measurement, &extension);
  }
  batch.rows = measurement.finish();
  batch.notes = measurement.notes();
  batch.notes.passes = passes;
}

Batch ScenarioRun::measure_part(Batch::Key key) {
  std::map<std::uint32_t, std::vector<Row>> queries_by_map;
  for (const std::uint32_t position :
       std::span(selected_).subspan(key.part * queries_per_part(planned_), part_size(planned_, key.part))) {
    planned_.describe_query(scenario_, position, queries_by_map[scenario_.queries[position].map].emplace_back());
  }

  Batch batch{key};
  const Nanoseconds calibration_before = time_calibration();
  for (const auto& [map, queries] : queries_by_map) {
    if (scenario_.is_changing) {
      measure_changing(queries, batch);
    } else {
      measure_on_map(map, queries, batch);
    }
  }
  if (queries_by_map.size() > 1) std::ranges::stable_sort(batch.rows, {}, &Row::query);
  batch.calibration_ns = (calibration_before + time_calibration()) / 2;
  return batch;
}

}  // namespace navbench
