#include "bench/measure.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "core/names.hpp"
#include "core/random.hpp"

namespace navbench {
namespace {

std::optional<Nanoseconds> median(std::vector<Nanoseconds>& times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
}

class Measurement {
 public:
  Measurement(World& world, std::span<const Row> queries, const Method& method, const Listener& listener)
      : method_(method), listener_(listener), judges_(world, method.endpoints), order_(queries.size()) {
    for (const Row& query : queries) {
      for (const Spec& spec : method.specs) {
        for (const double radius : method.radii) {
          Row& row = rows_.emplace_back(query);
          row.algorithm = spec.text();
          row.model = spec.model();
          row.radius = radius;
        }
      }
    }
    timings_.resize(rows_.size());
    std::iota(order_.begin(), order_.end(), 0);
    for (const Spec& spec : method.specs) {
      for (const double radius : method.radii) add_contender(world, spec, radius);
    }
  }

  std::vector<Row> run() {
    Random random(method_.seed);
    std::vector<std::size_t> turns(planners_.size());
    std::iota(turns.begin(), turns.end(), 0);
    for (std::size_t pass = 0; pass < method_.warmup + method_.repeat; ++pass) {
      const std::size_t last_query = order_.back();
      random.shuffle(order_);
      if (order_.front() == last_query) std::swap(order_.front(), order_.back());
      random.shuffle(turns);
      for (const std::size_t contender : turns) take_turn(contender, pass >= method_.warmup);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      rows_[i].time_ns = median(timings_[i].whole);
      rows_[i].first_time_ns = median(timings_[i].first);
      if (method_.with_optimum && rows_[i].status != Status::unsupported)
        judges_[rows_[i].model].hold_against_optimum(rows_[i]);
    }
    return std::move(rows_);
  }

 private:
  struct Timings {
    std::vector<Nanoseconds> whole;
    std::vector<Nanoseconds> first;
  };
  struct Unchecked {
    std::size_t row;
    Query query;
    Status status;
    Answer answer;
    Nanoseconds time;
  };

  std::size_t row_of(std::size_t query, std::size_t contender) const {
    return query * method_.specs.size() * method_.radii.size() + contender;
  }

  void add_contender(World& world, const Spec& spec, double radius) {
    const std::size_t contender = planners_.size();
    planners_.emplace_back();
    try {
      world.set_user(spec.text());
      planners_.back() = spec.make_planner(world, radius);
    } catch (const Unsupported& reason) {
      listener_.notice(fmt::format("{} has unsupported rows: {}", spec.text(), reason.what()));
      for (const std::size_t query : order_) rows_[row_of(query, contender)].note = reason.what();
    }
  }

  // Answers are checked in batches, so that the checker does not empty the caches between any two queries.
  void take_turn(std::size_t contender, bool timed) {
    constexpr std::size_t kBatchAnswers = 256;
    constexpr std::size_t kBatchPoints = 1 << 16;
    Planner* const planner = planners_[contender].get();
    if (planner == nullptr) return listener_.progress(order_.size());

    std::vector<Query> queries;
    for (const std::size_t query : order_) {
      const Row& row = rows_[row_of(query, contender)];
      queries.push_back(judges_[row.model].query_of(row));
    }
    planner->begin_pass(queries, method_.limit_per_query);

    const Stopwatch wall_time;
    const std::clock_t cpu_start = std::clock();
    std::size_t points = 0;
    for (std::size_t i = 0; i < queries.size(); ++i) {
      answer_.clear();
      const Stopwatch watch(method_.limit_per_query, method_.clock);
      const Status status = planner->find_path(queries[i], watch, answer_);
      const Nanoseconds time = watch.elapsed();

      if (interrupt_requested) throw Interrupted();
      unchecked_.push_back({row_of(order_[i], contender), queries[i], status, answer_, time});
      points += answer_.path.points.size();
      if (unchecked_.size() < kBatchAnswers && points < kBatchPoints && i + 1 < queries.size()) continue;
      if (timed) std::ranges::for_each(unchecked_, [&](const Unchecked& result) { record(result); });
      listener_.progress(unchecked_.size());
      unchecked_.clear();
      points = 0;
    }
    warn_if_disturbed(static_cast<double>(wall_time.elapsed()) / kNanosecondsPerSecond,
                      static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
  }

  // A row describes the first timed pass, unless a later one is wrong.
  void record(const Unchecked& result) {
    Row& row = rows_[result.row];
    Timings& timings = timings_[result.row];
    const Answer& answer = result.answer;
    if (!answer.note.empty()) {
      // The planner could not answer, so there is nothing to time.
      if (timings.whole.empty()) std::tie(row.status, row.note) = std::tie(result.status, answer.note);
      return listener_.notice(fmt::format("{} has {} rows: {}", row.algorithm, name_of(result.status), answer.note));
    }
    Judge& judge = judges_[row.model];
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

  void warn_if_disturbed(double wall_seconds, double cpu_seconds) const {
    if (wall_seconds < 1.25 * cpu_seconds + 0.1) return;
    listener_.notice("wall time far exceeded CPU time, so times are inflated; run on an idle machine");
  }

  const Method& method_;
  const Listener& listener_;
  Judges judges_;
  std::vector<std::size_t> order_;
  std::vector<std::unique_ptr<Planner>> planners_;  // by algorithm, then radius; null where unsupported
  std::vector<Row> rows_;
  std::vector<Timings> timings_;
  std::vector<Unchecked> unchecked_;
  Answer answer_;
};

}  // namespace

std::vector<Row> measure(World& world, std::span<const Row> queries, const Method& method, const Listener& listener) {
  if (queries.empty()) return {};
  std::vector<Row> rows = Measurement(world, queries, method, listener).run();
  if (interrupt_requested) throw Interrupted();
  return rows;
}

}  // namespace navbench
