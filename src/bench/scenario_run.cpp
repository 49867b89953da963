#include "bench/scenario_run.hpp"

#include <algorithm>

#include "bench/replay.hpp"
#include "bench/yardstick.hpp"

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

ScenarioRun::ScenarioRun(const PlannedScenario& planned, const Method& method)
    : planned_(planned), method_(method), scenario_(planned.reread()), selected_(planned.filter.select(scenario_)) {}

Batch ScenarioRun::measure_part(Batch::Key key) {
  std::map<std::uint32_t, std::vector<Row>> queries_by_map;
  for (const std::uint32_t position :
       std::span(selected_).subspan(key.part * queries_per_part(planned_), part_size(planned_, key.part))) {
    planned_.describe_query(scenario_, position, queries_by_map[scenario_.queries[position].map].emplace_back());
  }

  Batch batch{key};
  const Nanoseconds yardstick_before = time_yardstick();
  for (const auto& [map, queries] : queries_by_map) {
    std::vector<IndexReport> reports;
    std::vector<Row> rows;
    if (scenario_.is_changing) {
      const Patches patches = planned_.read_patches();
      rows = replay({scenario_, patches}, planned_.maps[map].terrain, queries, method_, reports);
    } else {
      if (!field_ || planned_.maps.size() > 1) {
        field_.reset();
        world_.reset();
        field_.emplace(world_.emplace(planned_.maps[map].load()), method_);
      }
      rows = field_->measure(queries);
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
  batch.yardstick_ns = (yardstick_before + time_yardstick()) / 2;
  return batch;
}

}  // namespace navbench
