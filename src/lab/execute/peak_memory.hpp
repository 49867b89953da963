#pragma once

#include "lab/config/plan.hpp"
#include "lab/config/timing_options.hpp"
#include "lab/execute/run_context.hpp"
#include "lab/results/journal.hpp"

namespace navbench {

// Measures the memory that each planner entry adds to a process at its peak, building included. For each set it takes
// the map on which the entry's indexes and nodes are largest, builds them again in a process of its own, and asks the
// most demanding queries. That comes after all timing, which a new process would disturb.
class PeakMemory {
 public:
  PeakMemory(const Plan& plan, const TimingOptions& options) : plan_(plan), options_(options) {}

  void add(const Batch& batch);

  // Adds `peak_memory` to these entries of a record's scenarios. Nothing is known of Python and of outside programs, of
  // an algorithm that has failed, and on a system that does not tell. Throws Interrupted.
  void measure(Json& scenarios, const RunContext& context) const;

 private:
  // One planner entry on one map of a scenario.
  struct Load {
    std::size_t scenario = 0;
    std::size_t entry = 0;
    double index_bytes = 0;
    double build_ns = 0;
    std::vector<Row> queries = {};  // the most demanding first

    double size() const { return index_bytes + static_cast<double>(queries.front().memory_bytes.value_or(0)); }
  };

  std::int64_t measure_here(const Load& load) const;

  const Plan& plan_;
  const TimingOptions& options_;
  std::map<std::tuple<std::size_t, std::string, std::size_t>, Load> loads_;  // by scenario, map and planner entry
  std::set<std::size_t> failed_;                                             // planner entries
};

}  // namespace navbench
