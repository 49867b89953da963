#include "lab/execute/measurement.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "core/base/names.hpp"

namespace navbench {
namespace {

std::optional<Nanoseconds> median(std::vector<Nanoseconds>& times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
}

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
    : options_(options),
      context_(std::move(context)),
      timings_(queries.size() * options.entry_count()),
      is_retired_(options.entry_count()),
      has_reported_(options.entry_count()) {
  std::vector<Counter> counters;
  for (const std::string& name : options.counter_names()) counters.push_back({name});
  rows_.reserve(timings_.size());
  for (const Row& query : queries) {
    for (std::size_t entry = 0; entry < options.entry_count(); ++entry) {
      Row& row = rows_.emplace_back(query);
      row.algorithm = options.spec_of(entry).text();
      row.model = options.spec_of(entry).model();
      row.radius = options.radius_of(entry);
      row.counters = counters;
    }
  }
}

void Measurement::take_turn(std::size_t entry, Planner& planner, Positions asked, Judges& judges, bool timed) {
  constexpr int kMaxAttempts = 4;
  Judge& judge = judges[options_.spec_of(entry).model()];
  const std::vector<std::size_t> queries = skip_known_failures(entry, asked);
  if (queries.empty()) return;
  for (std::size_t i = 0; options_.seeks_nearest && i < queries.size(); ++i)
    judge.seek_nearest(rows_[row_of(queries[i], entry)]);
  std::vector<std::size_t> disturbed = take_samples(entry, planner, queries, judge, timed, queries.size() == 1);
  std::size_t last = queries.back();
  for (int attempt = 2; !disturbed.empty(); ++attempt) {
    // No query runs twice in a row, or it would find the caches filled for it.
    if (disturbed.front() == last) {
      const std::size_t row = row_of(queries[queries.front() == last ? 1 : 0], entry);
      const Query other = judge.pose(rows_[row]);
      planner.begin_pass({&other, 1}, options_.limit_per_query);
      time_query(planner, row, other);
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
      if (known->is_last) is_retired_[entry] = true;
    } else if (!is_retired_[entry]) {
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
  if (has_reported_[entry_of(row)]) return;
  has_reported_[entry_of(row)] = true;
  // Whoever saw a crash or a hang has reported that.
  if (context_.attempt.find(failure.call) == nullptr && failure.call.stage != Stage::none)
    context_.notify(describe_failure(failure, rows_[row]));
}

Measurement::Unchecked Measurement::time_query(Planner& planner, std::size_t row, const Query& query) {
  answer_.clear();
  Status status = Status::wrong;
  Nanoseconds time = 0;
  const auto failure = context_.attempt.make({Stage::query, entry_of(row), rows_[row].query}, rows_[row], [&] {
    const SearchClock clock(options_.limit_per_query, &context_.stop, options_.clock);
    status = planner.find_path(query, clock, answer_);
    time = clock.elapsed();
  });
  context_.throw_if_stopped();
  if (failure) {
    fail(row, *failure);
    report(row, *failure);
  }
  return {row, query, status, answer_, time, time > options_.limit_per_query};
}

// Answers are checked many at a time, so that the checker does not empty the caches between any two queries.
std::vector<std::size_t> Measurement::take_samples(std::size_t entry, Planner& planner, Positions queries, Judge& judge,
                                                   bool timed, bool is_last_attempt) {
  constexpr std::size_t kMaxUnchecked = 256;
  constexpr std::size_t kMaxUncheckedPoints = 1 << 16;
  std::vector<Query> posed;
  for (const std::size_t query : queries) posed.push_back(judge.pose(rows_[row_of(query, entry)]));
  planner.begin_pass(posed, options_.limit_per_query);

  std::vector<std::size_t> disturbed;
  CoreWatch core(options_.clock, options_.cpu_clock);
  std::size_t points = 0;
  for (std::size_t i = 0; i < posed.size(); ++i) {
    Unchecked& result = unchecked_.emplace_back(time_query(planner, row_of(queries[i], entry), posed[i]));
    const Nanoseconds lost = timed && !answer_.own_time_ns ? core.lost_during(result.time) : 0;
    if (lost > 0 && is_last_attempt) {
      // The loss may have begun before the sample; then there is nothing sound to subtract.
      if (lost < result.time) result.time -= lost;
      if (auto& first = result.answer.first_time_ns) first = std::min(*first, result.time);
      ++notes_.corrected;
    } else if (lost > 0) {
      result.is_discarded = true;
      disturbed.push_back(queries[i]);
      ++notes_.retaken;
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
  } else if (Fault fault = timings.is_described ? judge.compare_with_earlier(row, result.status, answer) : Fault()) {
    mark_wrong(row, std::move(*fault));
  }
  if (algorithm.bound != kInfinity && result.status == Status::ok && has_path(row.status))
    timings.max_cost = std::max(timings.max_cost, judge.cost_of(answer.path));

  // A planner that could not answer has nothing to time.
  if (!answer.note.empty() && (result.status == Status::unsupported || result.status == Status::limit)) {
    return context_.notify(fmt::format("{} has {} rows: {}", row.algorithm, name_of(row.status), answer.note));
  }
  if (result.is_discarded) return;
  row.clock = answer.own_time_ns ? "own" : algorithm.origin == Origin::python ? "python" : "navbench";
  if (!answer.own_time_ns && !row.expanded) record_effort(row, answer, algorithm);
  timings.total.push_back(answer.own_time_ns.value_or(result.time));
  if (answer.first_time_ns) timings.first.push_back(*answer.first_time_ns);
}

void Measurement::record_effort(Row& row, const Answer& answer, const Algorithm& algorithm) {
  row.expanded = answer.statistics.expanded;
  row.generated = answer.statistics.generated;
  row.peak_open = answer.statistics.peak_open;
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

void Measurement::note_update(std::size_t entry, std::size_t query, Nanoseconds time, std::int64_t edits) {
  rows_[row_of(query, entry)].edits = edits;
  timings_[row_of(query, entry)].update.push_back(time);
}

void Measurement::compare_with_optimum(Positions queries, Judges& judges) {
  if (!options_.with_optimum) return;
  for (const std::size_t query : queries) {
    for (std::size_t entry = 0; entry < options_.entry_count(); ++entry) {
      Row& row = rows_[row_of(query, entry)];
      if (row.status == Status::unsupported) continue;
      Judge& judge = judges[row.model];
      const auto failure =
          context_.attempt.make({Stage::optimum, entry, row.query}, row, [&] { judge.compare_with_optimum(row); });
      if (failure) {
        report(row_of(query, entry), *failure);
        if (row.note.empty()) row.note = "there is no optimum, as the exact algorithm " + failure->note;
      }
      judge.compare_with_bound(row, timings_[row_of(query, entry)].max_cost, options_.spec_of(entry).algorithm().bound);
    }
    context_.throw_if_stopped();
  }
}

std::vector<Row> Measurement::finish() {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (options_.with_samples) rows_[i].samples_ns = timings_[i].total;
    rows_[i].time_ns = median(timings_[i].total);
    rows_[i].first_time_ns = median(timings_[i].first);
    rows_[i].update_ns = median(timings_[i].update);
  }
  return std::move(rows_);
}

}  // namespace navbench
