#pragma once

#include <optional>

#include "lab/config/plan.hpp"
#include "lab/execute/map_planners.hpp"
#include "lab/results/journal.hpp"

namespace navbench {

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
  std::vector<Row> queries_passed_by() const;

  const PlannedScenario& planned_;
  const TimingOptions& options_;
  RunContext context_;
  Scenario scenario_;
  std::vector<std::uint32_t> selected_;
  std::optional<World> world_;
  std::optional<MapPlanners> planners_;
};

}  // namespace navbench
