#pragma once

#include <span>
#include <vector>

#include "algorithms/grid/agents/walk_record.hpp"
#include "lab/config/timing_options.hpp"
#include "lab/execute/core_watch.hpp"
#include "lab/execute/run_context.hpp"
#include "lab/execute/samples.hpp"
#include "lab/judge/judges.hpp"
#include "lab/results/timing_notes.hpp"

namespace navbench {

// Times and checks the planner entries' answers to a list of queries, in whatever turns it is told to. The timing rules
// are in docs/measuring.md.
class Measurement {
 public:
  using Positions = std::span<const std::size_t>;  // in the list

  // Each query is a row with the columns up to goal_y, and scenario_length.
  Measurement(std::span<const Row> queries, const TimingOptions& options, RunContext context = {});

  // More such rows, at the end of the list.
  void add_queries(std::span<const Row> queries);
  std::size_t query_count() const { return rows_.size() / options_.entry_count(); }

  // Passes count from 0, with the warm-up. Throws Interrupted.
  void take_turn(std::size_t entry, Planner& planner, Positions asked, Judges& judges, std::size_t pass);

  // For a planner entry that cannot go on. Rows that an earlier pass has answered are marked too.
  void mark_failed(Positions queries, const Failure& failure);
  void mark_unsupported(std::size_t entry, Positions queries, const std::string& reason);
  void note_update(std::size_t entry, std::size_t query, std::size_t pass, Nanoseconds time, std::int64_t edits);

  // Of all the planner entry's samples so far.
  Nanoseconds timed_for(std::size_t entry) const { return entries_[entry].timed; }
  TimingNotes& notes() { return notes_; }

  // After the last turn on these queries.
  void compare_with_optimum(Positions queries, Judges& judges);
  // After further turns: their paths must keep the guarantee too.
  void compare_with_bounds(Judges& judges);

  // Ordered by query, then algorithm, then radius.
  std::vector<Row> finish();

 private:
  struct Timings {
    std::vector<Sample> samples;  // by pass
    std::vector<std::optional<Nanoseconds>> updates;
    std::optional<Sample> disturbed;    // the shortest of this pass, while it is being taken again
    std::vector<CallTimes> call_times;  // by pass, where the path came in pieces
    bool has_pieces = false;
    std::optional<Sample> first_walk;  // where it came before the first sample: the sum of its calls
    WalkRecord walk;                   // on an unknown map, during a turn
    std::optional<Query> posed;
    double max_cost = 0;  // of the legal paths of all passes
    bool is_described = false;
    bool has_failed = false;
  };

  struct PlannerEntry {
    std::vector<std::size_t> first_pass;  // its rows, in the order of their first samples
    Nanoseconds timed = 0;
    bool is_retired = false;
    bool has_reported = false;
  };

  struct Unchecked {
    std::size_t row;
    Query query;
    Status status;
    Answer answer;
    Sample sample;
    bool has_expired;
    bool is_discarded = false;  // it is checked, but its time is not kept
  };

  std::size_t row_of(std::size_t query, std::size_t entry) const { return query * options_.entry_count() + entry; }
  std::size_t entry_of(std::size_t row) const { return row % options_.entry_count(); }
  // Code that is not navbench's may start threads, and may remember its answers.
  bool is_foreign(std::size_t entry) const { return options_.spec_of(entry).algorithm().origin != Origin::built_in; }
  // The first pass of foreign code is timed even in the warm-up, since no later one may be of any use.
  bool is_timed(std::size_t entry, std::size_t pass) const {
    return pass >= options_.warmup || (pass == 0 && is_foreign(entry));
  }
  const Query& pose(std::size_t row, Judge& judge);
  std::vector<std::size_t> skip_known_failures(std::size_t entry, Positions queries);
  void fail(std::size_t row, const Failure& failure);
  void report(std::size_t row, const Failure& failure);
  void time_wholes(std::size_t entry, Planner& planner, Positions queries, Judge& judge, bool timed);
  void time_calls(std::size_t entry, Planner& planner, Positions queries, Judge& judge);
  // Returns the queries whose samples lost their core, unless this is the last attempt.
  std::vector<std::size_t> take_samples(std::size_t entry, Planner& planner, Positions queries, Judge& judge,
                                        bool timed, bool is_last_attempt);
  // False where there was nothing to do.
  bool begin_query(Planner& planner, std::size_t row);
  Unchecked time_query(Planner& planner, std::size_t row, const Query& query, const CoreWatch& core,
                       CallLog* calls = nullptr);
  void settle(Unchecked& result, bool is_last_attempt);
  void choose_passes(std::size_t entry);
  void fill_call_times(std::size_t row);
  void record(const Unchecked& result, Judge& judge);
  void record_effort(Row& row, const Answer& answer, const Algorithm& algorithm);
  void describe(const Unchecked& result, Judge& judge);

  const TimingOptions& options_;
  RunContext context_;
  std::vector<Row> rows_;
  std::vector<Timings> timings_;
  std::vector<Unchecked> unchecked_;
  std::vector<PlannerEntry> entries_;
  Answer answer_;
  TimingNotes notes_;
};

}  // namespace navbench
