#pragma once

#include "lab/execute/measurement.hpp"

namespace navbench {

// The planner entries on one map that stays as it is.
class MapPlanners {
 public:
  MapPlanners(World& world, const TimingOptions& options, RunContext context);

  // Whole passes over the queries in shuffled order; see Measurement.
  std::vector<Row> measure(std::span<const Row> queries);
  // Of the calls of measure() since this was last asked.
  TimingNotes take_notes() { return std::exchange(notes_, {}); }

 private:
  struct PlannerEntry {
    std::unique_ptr<Planner> planner;
    std::string refusal;             // where there is none
    std::optional<Failure> failure;  // likewise
  };

  void make_planners(const Row& first_query);

  World& world_;
  const TimingOptions& options_;
  RunContext context_;
  Judges judges_;
  TimingNotes notes_;
  std::vector<PlannerEntry> entries_;  // by planner entry, from the first query on
};

inline std::vector<Row> measure(World& world, std::span<const Row> queries, const TimingOptions& options,
                                const RunContext& context = {}) {
  return MapPlanners(world, options, context).measure(queries);
}

}  // namespace navbench
