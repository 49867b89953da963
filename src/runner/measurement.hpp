#pragma once

#include <span>
#include <vector>

#include "runner/run_context.hpp"
#include "runner/timing_options.hpp"

namespace navbench {

// Times and checks the planner entries' answers to a list of queries, in whatever turns it is told to. The timing rules
// are in docs/measuring.md.
class Measurement {
 public:
  using Positions = std::span<const std::size_t>;  // in the list

  // Each query is a row with the columns up to goal_y, and scenario_length.
  Measurement(std::span<const Row> queries, const TimingOptions& options, RunContext context = {});

  // Throws Interrupted.
  void take_turn(std::size_t entry, Planner& planner, Positions queries, Judges& judges, bool timed);
  void mark_unsupported(std::size_t entry, Positions queries, const std::string& reason);
  void note_update(std::size_t entry, std::size_t query, Nanoseconds time);

  // After the last turn on these queries.
  void compare_with_optimum(Positions queries, Judges& judges);

  // Ordered by query, then algorithm, then radius.
  std::vector<Row> finish();

 private:
  struct Timings {
    std::vector<Nanoseconds> total;
    std::vector<Nanoseconds> first;
    std::vector<Nanoseconds> update;
  };

  struct Unchecked {
    std::size_t row;
    Query query;
    Status status;
    Answer answer;
    Nanoseconds time;
  };

  std::size_t row_of(std::size_t query, std::size_t entry) const { return query * options_.entry_count() + entry; }
  void record(const Unchecked& result, Judge& judge);

  const TimingOptions& options_;
  RunContext context_;
  std::vector<Row> rows_;
  std::vector<Timings> timings_;
  std::vector<Unchecked> unchecked_;
  Answer answer_;
};

}  // namespace navbench
