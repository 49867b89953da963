// The half of Measurement that turns answers and samples into rows.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "lab/execute/measurement.hpp"

namespace navbench {

// A row describes the first timed answer, unless a later one is wrong. Nothing that a planner says lets it skip the
// check.
void Measurement::record(const Unchecked& result, Judge& judge) {
  Row& row = rows_[result.row];
  Timings& timings = timings_[result.row];
  const Answer& answer = result.answer;
  const Algorithm& algorithm = options_.spec_of(entry_of(result.row)).algorithm();
  if (Fault fault = result.status == Status::ok ? check_form(answer.path) : Fault()) fail(result.row, {.note = *fault});
  if (timings.has_failed) return;
  const bool has_given_up = result.status == Status::limit && !result.has_expired && !answer.hit_cap;
  const bool is_first = !timings.is_described && !result.is_discarded;
  if (row.status != Status::wrong &&
      (is_first || has_given_up || judge.check(result.query, result.status, answer.path))) {
    describe(result, judge);
    if (has_given_up) mark_wrong(row, "the search gave up, though neither the clock nor a cap had stopped it");
  } else if (Fault fault = timings.is_described ? judge.compare_with_earlier(row, result.query, result.status, answer)
                                                : Fault()) {
    mark_wrong(row, std::move(*fault));
  }
  if (is_first && answer.has_shortest_steps && options_.with_optimum && row.status == Status::ok) {
    if (Fault fault = judge.check_steps(result.query, answer.path, options_.sight)) mark_wrong(row, std::move(*fault));
  }
  // A bound is on paths, and says nothing of a walk on an unknown map.
  if (options_.sight == 0 && algorithm.bound != kInfinity && result.status == Status::ok && has_path(row.status))
    timings.max_cost = std::max(timings.max_cost, judge.placement().cost(result.query, answer.path));

  // A planner that could not answer has nothing to time.
  if (!answer.note.empty() && (result.status == Status::unsupported || result.status == Status::limit)) {
    return context_.notify(fmt::format("{} has {} rows: {}", row.algorithm, name_of(row.status), answer.note));
  }
  if (result.is_discarded) return;
  row.clock = answer.own_time_ns ? "own" : algorithm.origin == Origin::python ? "python" : "navbench";
  if (!answer.own_time_ns && !row.expanded) record_effort(row, answer, algorithm);
  if (!row.calls && answer.calls > 0) row.calls = answer.calls;
  if (answer.own_call_times) timings.call_times.push_back(*answer.own_call_times);
  timings.has_pieces = answer.calls > 1;
  PlannerEntry& entry = entries_[entry_of(result.row)];
  if (timings.samples.empty()) entry.first_pass.push_back(result.row);
  entry.timed += result.sample.time;
  timings.samples.push_back(result.sample);
}

void Measurement::record_effort(Row& row, const Answer& answer, const Algorithm& algorithm) {
  row.expanded = answer.statistics.expanded;
  row.generated = answer.statistics.generated;
  row.peak_open = answer.statistics.peak_open;
  // Foreign code that says nothing of its memory has not used none.
  if (answer.statistics.memory_bytes > 0 || algorithm.origin == Origin::built_in)
    row.memory_bytes = answer.statistics.memory_bytes;
  for (std::size_t i = 0; i < algorithm.counters.size(); ++i) {
    if (std::isfinite(answer.counters[i]))
      std::ranges::find(row.counters, algorithm.counters[i], &Counter::name)->value = answer.counters[i];
  }
}

void Measurement::describe(const Unchecked& result, Judge& judge) {
  judge.record(rows_[result.row], result.query, result.status, result.answer, options_.with_paths);
  timings_[result.row].is_described = true;
}

void Measurement::compare_with_optimum(Positions queries, Judges& judges) {
  if (!options_.with_optimum) return;
  for (const std::size_t query : queries) {
    for (std::size_t entry = 0; entry < options_.entry_count(); ++entry) {
      Row& row = rows_[row_of(query, entry)];
      if (row.status == Status::unsupported) continue;
      Optima& optima = judges.optima(row.model);
      const auto failure = context_.attempt.make({Stage::optimum, entry, row.query}, row, [&] {
        optima.compare(row, pose(row_of(query, entry), judges[row.model]));
      });
      if (failure) {
        report(row_of(query, entry), *failure);
        if (row.note.empty()) row.note = "there is no optimum, as the exact algorithm " + failure->note;
      }
      optima.compare_with_bound(row, timings_[row_of(query, entry)].max_cost,
                                options_.spec_of(entry).algorithm().bound);
    }
    context_.throw_if_stopped();
  }
}

void Measurement::compare_with_bounds(Judges& judges) {
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (!has_path(rows_[row].status)) continue;
    judges.optima(rows_[row].model)
        .compare_with_bound(rows_[row], timings_[row].max_cost, options_.spec_of(entry_of(row)).algorithm().bound);
  }
}

// Of foreign code, keeps the first pass alone where it remembers its answers, and else drops that of the warm-up.
void Measurement::choose_passes(std::size_t entry) {
  std::vector<std::span<const Sample>> samples;
  for (const std::size_t row : entries_[entry].first_pass) {
    Timings& timings = timings_[row];
    if (timings.first_walk) timings.samples.insert(timings.samples.begin(), *timings.first_walk);
    samples.emplace_back(timings.samples);
  }
  const bool remembers = remembers_answers(samples);
  if (remembers) {
    notes_.warnings.insert(
        fmt::format("{} is far faster on a query that it has seen, so it is timed by its first pass alone",
                    options_.spec_of(entry).text()));
  }
  const auto choose = [&](auto& by_pass) {
    if (by_pass.size() < 2) return;
    if (remembers) by_pass.resize(1);
    if (!remembers && options_.warmup > 0) by_pass.erase(by_pass.begin());
  };
  for (std::size_t query = 0; query < query_count(); ++query) {
    Timings& timings = timings_[row_of(query, entry)];
    if (!remembers && timings.first_walk && !timings.samples.empty()) timings.samples.erase(timings.samples.begin());
    choose(timings.samples);
    choose(timings.updates);
    choose(timings.call_times);
    // Its calls were timed on walks that it had seen. An outside program times them itself, on one walk.
    if (remembers && options_.spec_of(entry).algorithm().origin != Origin::program) timings.call_times.clear();
  }
}

// The calls were timed on other walks than the whole, but none can have taken longer than that.
void Measurement::fill_call_times(std::size_t row) {
  const auto median_of_calls = [&](Nanoseconds CallTimes::*member) {
    std::vector<std::optional<Nanoseconds>> times;
    for (const CallTimes& each : timings_[row].call_times) times.emplace_back(each.*member);
    return std::min(median(std::move(times)).value_or(kNoTimeLimit), *rows_[row].time_ns);
  };
  rows_[row].first_move_ns = median_of_calls(&CallTimes::first_move);
  rows_[row].max_call_ns = median_of_calls(&CallTimes::max_call);
}

std::vector<Row> Measurement::finish() {
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (is_foreign(entry)) choose_passes(entry);
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const std::vector<Sample>& samples = timings_[i].samples;
    for (std::size_t pass = 0; options_.with_samples && pass < samples.size(); ++pass)
      rows_[i].samples_ns.push_back(samples[pass].time);
    rows_[i].time_ns = median_of(samples, &Sample::time);
    rows_[i].first_time_ns = median_of(samples, &Sample::first_time);
    if (rows_[i].time_ns) fill_call_times(i);
    rows_[i].update_ns = median(timings_[i].updates);
    // The threads of foreign code cannot be told from those of the other jobs.
    if (!is_foreign(entry_of(i)) || !context_.shares_process) rows_[i].cpu_ns = median_of(samples, &Sample::cpu);
  }
  return std::move(rows_);
}

}  // namespace navbench
