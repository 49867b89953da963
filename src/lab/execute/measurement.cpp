#include "lab/execute/measurement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "lab/execute/call_timing.hpp"

namespace navbench {
namespace {

// What a path must be before it can even be measured or written down.
Fault check_form(const Path& path) {
  constexpr double kFarOff = 1e15;
  const auto is_near = [](Point point) { return std::abs(point.x) < kFarOff && std::abs(point.y) < kFarOff; };
  if (!std::ranges::all_of(path.points, is_near)) return "a point of the path is not a number, or is far off the map";
  std::size_t first_free = 0;
  for (const Arc& arc : path.arcs) {
    const bool is_in_order =
        arc.from >= first_free && arc.from < path.points.size() && arc.from + 1 < path.points.size();
    if (!is_in_order) return "the arcs of the path are out of order, or one starts at no step";
    if (!is_near(arc.centre) || !(std::abs(arc.sweep) < 4 * std::numbers::pi))
      return "an arc of the path has no sensible centre or sweep";
    first_free = arc.from + 1;
  }
  return std::nullopt;
}

}  // namespace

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
