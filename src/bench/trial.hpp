#pragma once

#include <span>
#include <vector>

#include "bench/method.hpp"

namespace navbench {

// Times and checks the contenders' answers to a list of queries, in whatever turns it is told to. The timing rules are
// in docs/measuring.md.
class Trial {
 public:
  using Positions = std::span<const std::size_t>;  // in the list

  // Each query is a row with the columns up to goal_y, and scenario_length.
  Trial(std::span<const Row> queries, const Method& method);

  // Throws Interrupted.
  void take_turn(std::size_t contender, Planner& planner, Positions queries, Judges& judges, bool timed);
  void sit_out(std::size_t contender, Positions queries, const std::string& reason);
  void note_update(std::size_t contender, std::size_t query, Nanoseconds time);

  // After the last turn on these queries.
  void hold_against_optimum(Positions queries, Judges& judges);

  // Ordered by query, then algorithm, then radius.
  std::vector<Row> finish();

 private:
  struct Timings {
    std::vector<Nanoseconds> whole;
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

  std::size_t row_of(std::size_t query, std::size_t contender) const {
    return query * method_.contender_count() + contender;
  }
  void record(const Unchecked& result, Judge& judge);

  const Method& method_;
  std::vector<Row> rows_;
  std::vector<Timings> timings_;
  std::vector<Unchecked> unchecked_;
  Answer answer_;
};

}  // namespace navbench
