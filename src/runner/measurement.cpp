#include "runner/measurement.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "base/names.hpp"
#include "base/notice.hpp"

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

Measurement::Measurement(std::span<const Row> queries, const TimingOptions& options, RunContext context)
    : options_(options), context_(std::move(context)), timings_(queries.size() * options.entry_count()) {
  rows_.reserve(timings_.size());
  for (const Row& query : queries) {
    for (std::size_t entry = 0; entry < options.entry_count(); ++entry) {
      Row& row = rows_.emplace_back(query);
      row.algorithm = options.spec_of(entry).text();
      row.model = options.spec_of(entry).model();
      row.radius = options.radius_of(entry);
    }
  }
}

// Answers are checked many at a time, so that the checker does not empty the caches between any two queries.
void Measurement::take_turn(std::size_t entry, Planner& planner, Positions queries, Judges& judges, bool timed) {
  constexpr std::size_t kMaxUnchecked = 256;
  constexpr std::size_t kMaxUncheckedPoints = 1 << 16;
  Judge& judge = judges[options_.spec_of(entry).model()];
  std::vector<Query> posed;
  for (const std::size_t query : queries) posed.push_back(judge.query_of(rows_[row_of(query, entry)]));
  planner.begin_pass(posed, options_.limit_per_query);

  const Stopwatch wall_time;
  const Stopwatch cpu_time(thread_cpu_now);
  std::size_t points = 0;
  for (std::size_t i = 0; i < posed.size(); ++i) {
    answer_.clear();
    const SearchClock clock(options_.limit_per_query, &context_.stop, options_.clock);
    const Status status = planner.find_path(posed[i], clock, answer_);
    const Nanoseconds time = clock.elapsed();
    context_.throw_if_stopped();

    unchecked_.push_back({row_of(queries[i], entry), posed[i], status, answer_, time});
    points += answer_.path.points.size();
    if (unchecked_.size() < kMaxUnchecked && points < kMaxUncheckedPoints && i + 1 < posed.size()) continue;
    if (timed) std::ranges::for_each(unchecked_, [&](const Unchecked& result) { record(result, judge); });
    context_.progress(unchecked_.size());
    unchecked_.clear();
    points = 0;
  }
  if (wall_time.elapsed() > cpu_time.elapsed() * 5 / 4 + 100'000'000) {
    context_.notify("wall time far exceeded CPU time, so times are inflated; run on an idle machine");
  }
}

// A row describes the first timed pass, unless a later one is wrong.
void Measurement::record(const Unchecked& result, Judge& judge) {
  Row& row = rows_[result.row];
  Timings& timings = timings_[result.row];
  const Answer& answer = result.answer;
  if (!answer.note.empty()) {
    // The planner could not answer, so there is nothing to time.
    if (timings.total.empty()) std::tie(row.status, row.note) = std::tie(result.status, answer.note);
    return context_.notify(fmt::format("{} has {} rows: {}", row.algorithm, name_of(result.status), answer.note));
  }
  if (timings.total.empty() || judge.check(result.query, result.status, answer.path)) {
    judge.record(row, result.query, result.status, answer, options_.with_paths);
    row.clock = answer.own_time_ns ? "own" : "navbench";
    if (!answer.own_time_ns) {
      row.expanded = answer.statistics.expanded;
      row.generated = answer.statistics.generated;
      row.peak_open = answer.statistics.peak_open;
      row.memory_bytes = answer.statistics.memory_bytes;
    }
  }
  timings.total.push_back(answer.own_time_ns.value_or(result.time));
  if (answer.first_time_ns) timings.first.push_back(*answer.first_time_ns);
}

void Measurement::mark_unsupported(std::size_t entry, Positions queries, const std::string& reason) {
  context_.notify(fmt::format("{} has unsupported rows: {}", options_.spec_of(entry).text(), reason));
  for (const std::size_t query : queries) rows_[row_of(query, entry)].note = reason;
  context_.progress(queries.size());
}

void Measurement::note_update(std::size_t entry, std::size_t query, Nanoseconds time) {
  timings_[row_of(query, entry)].update.push_back(time);
}

void Measurement::compare_with_optimum(Positions queries, Judges& judges) {
  if (!options_.with_optimum) return;
  for (const std::size_t query : queries) {
    for (Row& row : std::span(rows_).subspan(row_of(query, 0), options_.entry_count())) {
      if (row.status != Status::unsupported) judges[row.model].compare_with_optimum(row);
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
