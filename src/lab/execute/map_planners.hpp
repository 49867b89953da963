#pragma once

#include "core/base/random.hpp"
#include "lab/execute/extension.hpp"

namespace navbench {

// The planner entries on one map that stays as it is.
class MapPlanners {
 public:
  // Further queries for a run that is too short; none once there are no more.
  using DrawMore = std::function<std::vector<Row>()>;

  MapPlanners(engine::Map& map, const TimingOptions& options, RunContext context);

  // Whole passes over the queries in shuffled order; see Measurement.
  std::vector<Row> measure(std::span<const Row> queries, const DrawMore& draw_more = {});

  // Of the indexes. On an unknown map, each planner entry has its own.
  std::vector<IndexReport> reports() const;

  // Of the calls of measure() since this was last asked.
  TimingNotes take_notes() { return std::exchange(notes_, {}); }

 private:
  struct PlannerEntry {
    std::unique_ptr<engine::Pathfinder> pathfinder;
    std::string refusal;             // where there is none
    std::optional<Failure> failure;  // likewise
  };

  void make_pathfinders(const Row& first_query);
  void make_pass(Measurement& measurement, std::vector<std::size_t>& order, std::size_t pass,
                 const Extension* extension = nullptr);
  // Those that were asked for, of the queries from this one on. Returns their last order.
  std::vector<std::size_t> make_usual_passes(Measurement& measurement, std::size_t first);

  engine::Map& map_;
  const TimingOptions& options_;
  RunContext context_;
  Judges judges_;
  Random random_;
  TimingNotes notes_;
  std::vector<PlannerEntry> entries_;  // by planner entry, from the first query on
};

inline std::vector<Row> measure(engine::Map& map, std::span<const Row> queries, const TimingOptions& options,
                                const RunContext& context = {}) {
  return MapPlanners(map, options, context).measure(queries);
}

}  // namespace navbench
