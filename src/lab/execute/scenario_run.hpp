#pragma once

#include <optional>

#include "lab/config/plan.hpp"
#include "lab/execute/map_planners.hpp"
#include "lab/execute/replay.hpp"
#include "lab/results/journal.hpp"

namespace navbench {

// The queries in each part of a changing scenario; 0 for all. Every pass keeps its indexes from one part to the next,
// so a run of very many passes is not split.
std::size_t changing_part_size(const TimingOptions& options);

// A long scenario on one map is measured in parts, which bounds the memory of a run and the work that a crash costs.
std::size_t part_count(const PlannedScenario& planned);
std::size_t part_size(const PlannedScenario& planned, std::size_t part);

// Measures the parts of one scenario, in any order.
class ScenarioRun {
 public:
  ScenarioRun(const PlannedScenario& planned, const TimingOptions& options, RunContext context = {});

  // Its rows are in file order. Part 0 has the scenario's indexes.
  Batch measure_part(Batch::Key key);

 private:
  std::vector<Row> describe(std::span<const std::uint32_t> positions) const;
  std::vector<Row> draw_more();
  void measure_on_map(std::uint32_t map, std::span<const Row> queries, Batch& batch);
  void measure_changing(std::span<const Row> queries, Batch& batch);
  std::unique_ptr<Replay> start_replay(std::size_t pass) const;
  void catch_up(Replay& replay, std::size_t from, std::size_t to) const;

  const PlannedScenario& planned_;
  const TimingOptions& options_;
  RunContext context_;
  Scenario scenario_;
  std::vector<std::uint32_t> selected_;
  std::optional<engine::Map> map_;
  std::optional<MapPlanners> planners_;
  std::optional<engine::Map> map_for_drawing_;  // apart, so that its indexes are not reported
  Patches patches_;
  std::vector<std::unique_ptr<Replay>> replays_;  // by pass
  std::size_t replayed_ = 0;                      // the query before which they stand
};

}  // namespace navbench
