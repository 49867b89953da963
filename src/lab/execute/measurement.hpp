#pragma once

#include <span>
#include <vector>

#include "lab/config/timing_options.hpp"
#include "lab/execute/run_context.hpp"
#include "lab/results/timing_notes.hpp"

namespace navbench {

// Times and checks the planner entries' answers to a list of queries, in whatever turns it is told to. The timing rules
// are in docs/measuring.md.
class Measurement {
 public:
  using Positions = std::span<const std::size_t>;  // in the list

  // Each query is a row with the columns up to goal_y, and scenario_length.
  Measurement(std::span<const Row> queries, const TimingOptions& options, RunContext context = {});

  // Throws Interrupted.
  void take_turn(std::size_t entry, Planner& planner, Positions asked, Judges& judges, bool timed);
  // For a planner entry that cannot go on. Rows that an earlier pass has answered are marked too.
  void mark_failed(Positions queries, const Failure& failure);
  void mark_unsupported(std::size_t entry, Positions queries, const std::string& reason);
  void note_update(std::size_t entry, std::size_t query, Nanoseconds time, std::int64_t edits);
  TimingNotes& notes() { return notes_; }

  // After the last turn on these queries.
  void compare_with_optimum(Positions queries, Judges& judges);

  // Ordered by query, then algorithm, then radius.
  std::vector<Row> finish();

 private:
  struct Timings {
    std::vector<Nanoseconds> total;
    std::vector<Nanoseconds> first;
    std::vector<Nanoseconds> update;
    double max_cost = 0;  // of the legal paths of all passes
    bool is_described = false;
    bool has_failed = false;
  };

  struct Unchecked {
    std::size_t row;
    Query query;
    Status status;
    Answer answer;
    Nanoseconds time;
    bool has_expired;
    bool is_discarded = false;  // it is checked, but its time is not kept
  };

  std::size_t row_of(std::size_t query, std::size_t entry) const { return query * options_.entry_count() + entry; }
  std::size_t entry_of(std::size_t row) const { return row % options_.entry_count(); }
  std::vector<std::size_t> skip_known_failures(std::size_t entry, Positions queries);
  void fail(std::size_t row, const Failure& failure);
  void report(std::size_t row, const Failure& failure);
  // Returns the queries whose samples lost their core, unless this is the last attempt.
  std::vector<std::size_t> take_samples(std::size_t entry, Planner& planner, Positions queries, Judge& judge,
                                        bool timed, bool is_last_attempt);
  Unchecked time_query(Planner& planner, std::size_t row, const Query& query);
  void record(const Unchecked& result, Judge& judge);
  void record_effort(Row& row, const Answer& answer, const Algorithm& algorithm);
  void describe(const Unchecked& result, Judge& judge);

  const TimingOptions& options_;
  RunContext context_;
  std::vector<Row> rows_;
  std::vector<Timings> timings_;
  std::vector<Unchecked> unchecked_;
  std::vector<bool> is_retired_;    // by planner entry
  std::vector<bool> has_reported_;  // likewise
  Answer answer_;
  TimingNotes notes_;
};

}  // namespace navbench
