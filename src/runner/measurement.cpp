#include "runner/measurement.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "base/names.hpp"

namespace navbench {
namespace {

std::optional<Nanoseconds> median(std::vector<Nanoseconds>& times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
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

void Measurement::take_turn(std::size_t entry, Planner& planner, Positions queries, Judges& judges, bool timed) {
  constexpr int kMaxAttempts = 4;
  Judge& judge = judges[options_.spec_of(entry).model()];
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

Measurement::Unchecked Measurement::time_query(Planner& planner, std::size_t row, const Query& query) {
  answer_.clear();
  const SearchClock clock(options_.limit_per_query, &context_.stop, options_.clock);
  const Status status = planner.find_path(query, clock, answer_);
  const Nanoseconds time = clock.elapsed();
  context_.throw_if_stopped();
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
  const bool has_given_up = result.status == Status::limit && !result.has_expired && !answer.hit_cap;
  const bool is_first = !timings.is_described && !result.is_discarded;
  if (row.status != Status::wrong &&
      (is_first || has_given_up || judge.check(result.query, result.status, answer.path))) {
    describe(result, judge);
    if (has_given_up) mark_wrong(row, "the search gave up, though neither the clock nor a cap had stopped it");
  } else if (Fault fault = timings.is_described ? judge.compare_with_earlier(row, result.status, answer) : Fault()) {
    mark_wrong(row, std::move(*fault));
  }

  // A planner that could not answer has nothing to time.
  if (!answer.note.empty() && (result.status == Status::unsupported || result.status == Status::limit)) {
    return context_.notify(fmt::format("{} has {} rows: {}", row.algorithm, name_of(row.status), answer.note));
  }
  if (result.is_discarded) return;
  row.clock = answer.own_time_ns ? "own" : "navbench";
  if (!answer.own_time_ns && !row.expanded) {
    row.expanded = answer.statistics.expanded;
    row.generated = answer.statistics.generated;
    row.peak_open = answer.statistics.peak_open;
    row.memory_bytes = answer.statistics.memory_bytes;
  }
  timings.total.push_back(answer.own_time_ns.value_or(result.time));
  if (answer.first_time_ns) timings.first.push_back(*answer.first_time_ns);
}

void Measurement::describe(const Unchecked& result, Judge& judge) {
  judge.record(rows_[result.row], result.query, result.status, result.answer, options_.with_paths);
  timings_[result.row].is_described = true;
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
