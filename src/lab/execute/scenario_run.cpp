#include "lab/execute/scenario_run.hpp"

#include <algorithm>

#include "lab/execute/calibration.hpp"
#include "lab/execute/replay.hpp"

namespace navbench {
namespace {

// Unfinished runs are stored by part, so this is part of their format.
std::size_t queries_per_part(const PlannedScenario& planned) {
  constexpr std::size_t kQueriesPerPart = 2048;
  return planned.maps.size() == 1 && !planned.heading.is_changing ? kQueriesPerPart : planned.selected_count + 1;
}

}  // namespace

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
      scenario_(planned.reread()),
      selected_(planned.filter.select(scenario_)) {}

// An index that is updated in place depends on its history, so --query has to give it that of the whole run.
std::vector<Row> ScenarioRun::queries_passed_by() const {
  std::vector<Row> queries;
  QueryFilter whole_run = planned_.filter;
  const std::size_t asked = std::exchange(whole_run.query, std::nullopt).value_or(0);
  for (const std::uint32_t position : whole_run.select(scenario_)) {
    if (position < asked) planned_.describe_query(scenario_, position, queries.emplace_back());
  }
  return queries;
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
    std::vector<IndexReport> reports;
    std::vector<Row> rows;
    if (scenario_.is_changing) {
      const Patches patches = planned_.read_patches();
      rows = replay({scenario_, patches}, planned_.maps[map].rule, queries_passed_by(), queries, options_, context_,
                    reports, batch.notes);
    } else {
      if (!planners_ || planned_.maps.size() > 1) {
        planners_.reset();
        world_.reset();
        planners_.emplace(world_.emplace(planned_.maps[map].load()), options_, context_);
      }
      rows = planners_->measure(queries);
      batch.notes.add(planners_->take_notes());
      if (key.part == 0) reports = world_->reports();
    }
    for (const IndexReport& report : reports) {
      batch.indexes.push_back(
          {{"set", queries.front().set}, {"scenario", queries.front().scenario}, {"map", queries.front().map}});
      batch.indexes.back().update(to_json(report));
    }
    if (batch.rows.empty()) batch.rows.swap(rows);
    std::ranges::move(rows, std::back_inserter(batch.rows));
  }
  if (queries_by_map.size() > 1) std::ranges::stable_sort(batch.rows, {}, &Row::query);
  batch.calibration_ns = (calibration_before + time_calibration()) / 2;
  return batch;
}

}  // namespace navbench
