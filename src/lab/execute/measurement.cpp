#include "lab/execute/measurement.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lab/execute/call_timing.hpp"

namespace navbench {

Measurement::Measurement(std::span<const Row> queries, const TimingOptions& options, RunContext context)
    : options_(options), context_(std::move(context)), entries_(options.entry_count()) {
  add_queries(queries);
}

void Measurement::add_queries(std::span<const Row> queries) {
  timings_.resize(timings_.size() + queries.size() * options_.entry_count());
  std::vector<Counter> counters;
  for (const std::string& name : options_.counter_names()) counters.push_back({name});
  rows_.reserve(timings_.size());
  for (const Row& query : queries) {
    for (std::size_t entry = 0; entry < options_.entry_count(); ++entry) {
      Row& row = rows_.emplace_back(query);
      row.algorithm = options_.spec_of(entry).text();
      row.model = options_.spec_of(entry).model();
      row.radius = options_.radius_of(entry);
      row.counters = counters;
    }
  }
}

const Query& Measurement::pose(std::size_t row, Judge& judge) {
  std::optional<Query>& posed = timings_[row].posed;
  if (posed) return *posed;
  Query query = judge.query_of(rows_[row]);
  // The nearest goal is slow to find, and the same for all algorithms of a model.
  if (options_.seeks_nearest) query = query.towards(judge.reachability().nearest_goal(query));
  for (std::size_t entry = 0; entry < options_.entry_count(); ++entry) {
    const std::size_t other = row - entry_of(row) + entry;
    query.is_single_precision = options_.spec_of(entry).algorithm().is_single_precision;
    if (rows_[other].model == rows_[row].model && rows_[other].radius == rows_[row].radius)
      timings_[other].posed = query;
  }
  return *posed;
}

// The clock is read between calls only in walks of their own, so that it adds nothing to the time of a whole walk. On
// an unknown map those come first, and what the agent saw there spares the timed walk the looking.
void Measurement::take_turn(std::size_t entry, Planner& planner, Positions asked, Judges& judges, std::size_t pass) {
  const bool timed = is_timed(entry, pass);
  Judge& judge = judges[options_.spec_of(entry).model()];
  std::vector<std::size_t> queries = skip_known_failures(entry, asked);
  if (queries.empty()) return;
  if (timed && options_.sight > 0) time_calls(entry, planner, queries, judge);
  time_wholes(entry, planner, queries, judge, timed);
  for (const std::size_t query : queries) timings_[row_of(query, entry)].walk = {};
  if (!timed || options_.sight > 0) return;
  std::erase_if(queries, [&](std::size_t query) { return !timings_[row_of(query, entry)].has_pieces; });
  time_calls(entry, planner, queries, judge);
}

// Each walk is made two or three times, with as many others in between as there is room to keep the calls of.
void Measurement::time_calls(std::size_t entry, Planner& planner, Positions queries, Judge& judge) {
  constexpr std::size_t kMaxKeptCalls = 1 << 22;
  std::vector<std::pair<std::size_t, ObservedCalls>> walks;  // by row
  std::size_t kept_calls = 0;
  const auto walk = [&](std::size_t row) {
    CallLog log;
    if (timings_[row].has_failed) return log;
    begin_query(planner, row);
    const Unchecked result = time_query(planner, row, pose(row, judge), CoreWatch(options_, false), &log);
    // No planner's time counts unless its answer was checked.
    Fault fault = result.status == Status::ok ? check_form(result.answer.path) : Fault();
    if (!fault) fault = judge.check(result.query, result.status, result.answer.path);
    if (fault) fail(row, {.note = *fault});
    return log;
  };
  for (const std::size_t& query : queries) {
    const ObservedCalls& first = walks.emplace_back(row_of(query, entry), walk(row_of(query, entry))).second;
    kept_calls += first.count();
    if (Timings& timings = timings_[row_of(query, entry)]; timings.samples.empty() && first.count() > 0)
      timings.first_walk = {.time = first.total()};
    if (kept_calls < kMaxKeptCalls && &query != &queries.back()) continue;
    std::erase_if(walks, [](const auto& each) { return each.second.count() < 2; });
    for (auto& [row, calls] : walks) calls.take_again(walk(row));
    for (auto& [row, calls] : walks) {
      if (calls.needs_third_walk()) calls.take_again(walk(row));
      timings_[row].call_times.push_back(calls.times());
    }
    walks.clear();
    kept_calls = 0;
  }
}

void Measurement::time_wholes(std::size_t entry, Planner& planner, Positions queries, Judge& judge, bool timed) {
  constexpr int kMaxAttempts = 4;
  std::vector<std::size_t> disturbed =
      take_samples(entry, planner, queries, judge, timed, queries.size() == 1 || options_.keeps_order);
  std::size_t last = queries.back();
  for (int attempt = 2; !disturbed.empty(); ++attempt) {
    // No query runs twice in a row, or it would find the caches filled for it.
    if (disturbed.front() == last) {
      const std::size_t row = row_of(queries[queries.front() == last ? 1 : 0], entry);
      const Query other = pose(row, judge);
      planner.begin_pass({&other, 1}, options_.limit_per_query);
      begin_query(planner, row);
      time_query(planner, row, other, CoreWatch(options_, false));
    }
    last = disturbed.back();
    disturbed = take_samples(entry, planner, disturbed, judge, timed, attempt == kMaxAttempts);
  }
}

std::vector<std::size_t> Measurement::skip_known_failures(std::size_t entry, Positions queries) {
  std::vector<std::size_t> rest;
  for (const std::size_t query : queries) {
    const std::size_t row = row_of(query, entry);
    if (const Failure* const known = context_.attempt.find({Stage::query, entry, rows_[row].query})) {
      fail(row, *known);
      if (known->is_last) entries_[entry].is_retired = true;
    } else if (!entries_[entry].is_retired) {
      rest.push_back(query);
    } else if (!timings_[row].is_described) {
      fail(row, {.status = Status::limit, .note = "not run, as the algorithm had failed too often on this scenario"});
    }
  }
  if (rest.size() < queries.size()) context_.progress(queries.size() - rest.size());
  return rest;
}

void Measurement::fail(std::size_t row, const Failure& failure) {
  if (std::exchange(timings_[row].has_failed, true) || rows_[row].status == Status::wrong) return;
  rows_[row].status = failure.status;
  rows_[row].note = failure.note;
}

// Only a planner entry's first, as an algorithm may throw on every query.
void Measurement::report(std::size_t row, const Failure& failure) {
  if (entries_[entry_of(row)].has_reported) return;
  entries_[entry_of(row)].has_reported = true;
  // Whoever saw a crash or a hang has reported that.
  if (context_.attempt.find(failure.call) == nullptr && failure.call.stage != Stage::none)
    context_.notify(describe_failure(failure, rows_[row]));
}

bool Measurement::begin_query(Planner& planner, std::size_t row) {
  if (options_.sight == 0) return false;
  // It may build the indexes of foreign code again.
  const auto failure = context_.attempt.make({Stage::query, entry_of(row), rows_[row].query}, rows_[row],
                                             [&] { planner.begin_query(timings_[row].walk); });
  if (failure) fail(row, *failure);
  return true;
}

Measurement::Unchecked Measurement::time_query(Planner& planner, std::size_t row, const Query& query,
                                               const CoreWatch& core, CallLog* calls) {
  answer_.clear();
  Status status = Status::wrong;
  Nanoseconds time = 0;
  const auto failure = context_.attempt.make({Stage::query, entry_of(row), rows_[row].query}, rows_[row], [&] {
    SearchClock clock(options_.limit_per_query, &context_.stop, options_.clock, &core.delay());
    if (calls != nullptr) clock.log_calls_into(*calls);
    status = planner.find_path(query, clock, answer_);
    time = clock.elapsed();
  });
  context_.throw_if_stopped();
  if (failure) {
    fail(row, *failure);
    report(row, *failure);
  }
  return {row,
          query,
          status,
          answer_,
          {answer_.own_time_ns.value_or(time), {}, answer_.first_time_ns},
          time > options_.limit_per_query};
}

// Discards a sample that lost its core, unless this is the last attempt; then the shortest of the attempts stands.
void Measurement::settle(Unchecked& result, bool is_last_attempt) {
  std::optional<Sample>& disturbed = timings_[result.row].disturbed;
  Sample& sample = result.sample;
  const bool was_remembered =
      disturbed && is_foreign(entry_of(result.row)) && 2 * sample.cpu.value_or(0) < disturbed->cpu;
  if (was_remembered || (sample.lost_core && disturbed && disturbed->time < sample.time)) sample = *disturbed;
  result.is_discarded = sample.lost_core && !is_last_attempt && !was_remembered;
  disturbed = result.is_discarded ? std::optional(sample) : std::nullopt;
  if (sample.lost_core) ++(result.is_discarded ? notes_.retaken : notes_.disturbed);
}

// Answers are checked many at a time, so that the checker does not empty the caches between any two queries.
std::vector<std::size_t> Measurement::take_samples(std::size_t entry, Planner& planner, Positions queries, Judge& judge,
                                                   bool timed, bool is_last_attempt) {
  constexpr std::size_t kMaxUnchecked = 256;
  constexpr std::size_t kMaxUncheckedPoints = 1 << 16;
  std::vector<Query> posed;
  for (const std::size_t query : queries) posed.push_back(pose(row_of(query, entry), judge));
  planner.begin_pass(posed, options_.limit_per_query);

  std::vector<std::size_t> disturbed;
  CoreWatch core(options_, is_foreign(entry) && !context_.shares_process);
  std::size_t points = 0;
  for (std::size_t i = 0; i < posed.size(); ++i) {
    if (begin_query(planner, row_of(queries[i], entry))) core.restart();
    Unchecked& result = unchecked_.emplace_back(time_query(planner, row_of(queries[i], entry), posed[i], core));
    if (!answer_.own_time_ns) {
      const CoreWatch::Usage usage = core.after(result.sample.time);
      result.sample.cpu = usage.cpu;
      result.sample.lost_core = usage.lost_core;
      if (timed) settle(result, is_last_attempt);
      if (result.is_discarded) disturbed.push_back(queries[i]);
    }
    points += answer_.path.points.size();
    if (unchecked_.size() < kMaxUnchecked && points < kMaxUncheckedPoints && i + 1 < posed.size()) continue;
    if (timed) std::ranges::for_each(unchecked_, [&](const Unchecked& each) { record(each, judge); });
    context_.progress(std::ranges::count(unchecked_, false, &Unchecked::is_discarded));
    unchecked_.clear();
    points = 0;
    core.restart();
  }
  return disturbed;
}

void Measurement::mark_failed(Positions queries, const Failure& failure) {
  for (const std::size_t query : queries) fail(row_of(query, failure.call.entry), failure);
  report(row_of(queries.front(), failure.call.entry), failure);
  context_.progress(queries.size());
}

void Measurement::mark_unsupported(std::size_t entry, Positions queries, const std::string& reason) {
  context_.notify(fmt::format("{} has unsupported rows: {}", options_.spec_of(entry).text(), reason));
  for (const std::size_t query : queries) rows_[row_of(query, entry)].note = reason;
  context_.progress(queries.size());
}

void Measurement::note_update(std::size_t entry, std::size_t query, std::size_t pass, Nanoseconds time,
                              std::int64_t edits) {
  if (!is_timed(entry, pass)) return;
  rows_[row_of(query, entry)].edits = edits;
  timings_[row_of(query, entry)].updates.emplace_back(time);
  entries_[entry].timed += time;
}

}  // namespace navbench
