#include "bench/trial.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "core/names.hpp"
#include "core/notice.hpp"

namespace navbench {
namespace {

std::optional<Nanoseconds> median(std::vector<Nanoseconds>& times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
}

Nanoseconds thread_cpu_now() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return Nanoseconds{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

Trial::Trial(std::span<const Row> queries, const Method& method)
    : method_(method), timings_(queries.size() * method.contender_count()) {
  rows_.reserve(timings_.size());
  for (const Row& query : queries) {
    for (std::size_t contender = 0; contender < method.contender_count(); ++contender) {
      Row& row = rows_.emplace_back(query);
      row.algorithm = method.spec_of(contender).text();
      row.model = method.spec_of(contender).model();
      row.radius = method.radius_of(contender);
    }
  }
}

// Answers are checked many at a time, so that the checker does not empty the caches between any two queries.
void Trial::take_turn(std::size_t contender, Planner& planner, Positions queries, Judges& judges, bool timed) {
  constexpr std::size_t kMostUnchecked = 256;
  constexpr std::size_t kMostUncheckedPoints = 1 << 16;
  Judge& judge = judges[method_.spec_of(contender).model()];
  std::vector<Query> posed;
  for (const std::size_t query : queries) posed.push_back(judge.query_of(rows_[row_of(query, contender)]));
  planner.begin_pass(posed, method_.limit_per_query);

  const Stopwatch wall_time;
  const Stopwatch cpu_time(Stopwatch::kNoLimit, thread_cpu_now);
  std::size_t points = 0;
  for (std::size_t i = 0; i < posed.size(); ++i) {
    answer_.clear();
    const Stopwatch watch(method_.limit_per_query, method_.clock);
    const Status status = planner.find_path(posed[i], watch, answer_);
    const Nanoseconds time = watch.elapsed();
    if (interrupt_requested) throw Interrupted();

    unchecked_.push_back({row_of(queries[i], contender), posed[i], status, answer_, time});
    points += answer_.path.points.size();
    if (unchecked_.size() < kMostUnchecked && points < kMostUncheckedPoints && i + 1 < posed.size()) continue;
    if (timed) std::ranges::for_each(unchecked_, [&](const Unchecked& result) { record(result, judge); });
    method_.progress(unchecked_.size());
    unchecked_.clear();
    points = 0;
  }
  if (wall_time.elapsed() > cpu_time.elapsed() * 5 / 4 + 100'000'000) {
    notify("wall time far exceeded CPU time, so times are inflated; run on an idle machine");
  }
}

// A row describes the first timed pass, unless a later one is wrong.
void Trial::record(const Unchecked& result, Judge& judge) {
  Row& row = rows_[result.row];
  Timings& timings = timings_[result.row];
  const Answer& answer = result.answer;
  if (!answer.note.empty()) {
    // The planner could not answer, so there is nothing to time.
    if (timings.whole.empty()) std::tie(row.status, row.note) = std::tie(result.status, answer.note);
    return notify(fmt::format("{} has {} rows: {}", row.algorithm, name_of(result.status), answer.note));
  }
  if (timings.whole.empty() || judge.check(result.query, result.status, answer.path)) {
    judge.record(row, result.query, result.status, answer, method_.with_paths);
    row.clock = answer.own_time_ns ? "own" : "navbench";
    if (!answer.own_time_ns) {
      row.expanded = answer.effort.expanded;
      row.generated = answer.effort.generated;
      row.peak_open = answer.effort.peak_open;
      row.memory_bytes = answer.effort.memory_bytes;
    }
  }
  timings.whole.push_back(answer.own_time_ns.value_or(result.time));
  if (answer.first_time_ns) timings.first.push_back(*answer.first_time_ns);
}

void Trial::sit_out(std::size_t contender, Positions queries, const std::string& reason) {
  notify(fmt::format("{} has unsupported rows: {}", method_.spec_of(contender).text(), reason));
  for (const std::size_t query : queries) rows_[row_of(query, contender)].note = reason;
  method_.progress(queries.size());
}

void Trial::note_update(std::size_t contender, std::size_t query, Nanoseconds time) {
  timings_[row_of(query, contender)].update.push_back(time);
}

void Trial::hold_against_optimum(Positions queries, Judges& judges) {
  if (!method_.with_optimum) return;
  for (const std::size_t query : queries) {
    for (Row& row : std::span(rows_).subspan(row_of(query, 0), method_.contender_count())) {
      if (row.status != Status::unsupported) judges[row.model].hold_against_optimum(row);
    }
    if (interrupt_requested) throw Interrupted();
  }
}

std::vector<Row> Trial::finish() {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (method_.with_samples) rows_[i].samples_ns = timings_[i].whole;
    rows_[i].time_ns = median(timings_[i].whole);
    rows_[i].first_time_ns = median(timings_[i].first);
    rows_[i].update_ns = median(timings_[i].update);
  }
  return std::move(rows_);
}

}  // namespace navbench
