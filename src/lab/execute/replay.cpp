#include "lab/execute/replay.hpp"

#include "core/base/random.hpp"
#include "core/search/changing_world.hpp"

namespace navbench {
namespace {

// One pass. Each planner entry keeps its own indexes, so that its update cost is its own. Answers are judged on a world
// that is built afresh after each change, so that a fault in the update cost cannot hide itself.
class Replay {
 public:
  Replay(Timeline timeline, const MovementRule& rule, const TimingOptions& options, const RunContext& context,
         Measurement& measurement, bool timed)
      : timeline_(std::move(timeline)),
        rule_(rule),
        options_(options),
        context_(context),
        measurement_(measurement),
        timed_(timed),
        worlds_(options.entry_count()) {}

  // Brings the indexes to where they would stand after this query, without asking it.
  void pass_by(const Row& query) {
    const std::vector<std::size_t> turns = counting(worlds_.size());
    while (timeline_.changes_before(query.query)) apply(timeline_.step(), turns, query);
    for (const std::size_t entry : turns) {
      try {
        if (context_.attempt.measures(entry)) build(entry, query);
      } catch (const Unsupported&) {
        continue;  // The query that is asked reports it.
      }
      worlds_[entry].update_ns = worlds_[entry].edits = 0;
    }
  }

  void run(std::span<const Row> queries, Random& random, bool is_last) {
    const std::vector<std::size_t> positions = counting(queries.size());
    std::vector<std::size_t> turns = counting(worlds_.size());
    for (std::size_t first = 0, last = 0; first < queries.size(); first = last) {
      random.shuffle(turns);
      while (timeline_.changes_before(queries[first].query)) apply(timeline_.step(), turns, queries[first]);
      while (last < queries.size() && !timeline_.changes_before(queries[last].query)) ++last;
      const auto unchanged = std::span(positions).subspan(first, last - first);
      World world(timeline_.tiles(), rule_);
      Judges judges(world, options_.endpoints, false, options_.choose_solvers);
      for (const std::size_t entry : turns) take_turn(entry, queries[first], unchanged, judges);
      if (is_last) measurement_.compare_with_optimum(unchanged, judges);
    }
  }

  std::vector<IndexReport> reports() const {
    std::vector<IndexReport> all;
    for (const UpdatedWorld& updated : worlds_) {
      if (updated.world) all.insert(all.end(), updated.world->reports().begin(), updated.world->reports().end());
    }
    return all;
  }

 private:
  struct UpdatedWorld {
    std::unique_ptr<ChangingWorld> world;  // from its first query on
    Nanoseconds update_ns = 0;             // since its last query
    std::int64_t edits = 0;                // likewise
    std::optional<Failure> failure;        // after which its indexes cannot be trusted
  };

  // An update cannot be taken again, so any time off the core is subtracted.
  template <class Work>
  Nanoseconds time_update(Work work) {
    CoreWatch core(options_.clock, options_.cpu_clock);
    const Stopwatch watch(options_.clock);
    work();
    const Nanoseconds time = watch.elapsed();
    const Nanoseconds lost = core.lost_during(time);
    if (lost == 0 || lost == time) return time;
    measurement_.notes().corrected += timed_ ? 1 : 0;
    return time - lost;
  }

  void apply(CellBox box, std::span<const std::size_t> turns, const Row& next_query) {
    for (const std::size_t entry : turns) {
      UpdatedWorld& updated = worlds_[entry];
      if (!updated.world || updated.failure) continue;
      updated.failure = context_.attempt.make({Stage::update, entry, next_query.query}, next_query, [&] {
        updated.update_ns += time_update([&] { updated.world->update(box); });
      });
      ++updated.edits;
    }
    context_.throw_if_stopped();
  }

  // Builds the indexes that are missing. Throws Unsupported.
  void build(std::size_t entry, const Row& next_query) {
    UpdatedWorld& updated = worlds_[entry];
    if (updated.failure) return;
    updated.failure = context_.attempt.make({Stage::build, entry, next_query.query}, next_query, [&] {
      if (updated.world) {
        updated.update_ns += time_update([&] { updated.world->planner(); });
        return;
      }
      updated.world = std::make_unique<ChangingWorld>(timeline_.tiles(), rule_, options_.radius_of(entry),
                                                      options_.update_mode, [this, entry](World& built) {
                                                        built.set_monitor({context_.stop, context_.notify});
                                                        return options_.make_planner(entry, built);
                                                      });
    });
  }

  void take_turn(std::size_t entry, const Row& next_query, Measurement::Positions queries, Judges& judges) {
    if (!context_.attempt.measures(entry)) return;
    auto& [world, update_ns, edits, failure] = worlds_[entry];
    try {
      build(entry, next_query);
    } catch (const Unsupported& reason) {
      return measurement_.mark_unsupported(entry, queries, reason.what());
    }
    if (failure) return measurement_.mark_failed(queries, *failure);
    for (const std::size_t query : queries) {
      const Nanoseconds time = std::exchange(update_ns, 0);
      const std::int64_t count = std::exchange(edits, 0);
      if (timed_) measurement_.note_update(entry, query, time, count);
    }
    measurement_.take_turn(entry, world->planner(), queries, judges, timed_);
  }

  Timeline timeline_;
  MovementRule rule_;
  const TimingOptions& options_;
  const RunContext& context_;
  Measurement& measurement_;
  bool timed_;
  std::vector<UpdatedWorld> worlds_;  // by planner entry
};

}  // namespace

std::vector<Row> replay(const Timeline& start, const MovementRule& rule, std::span<const Row> passed_by,
                        std::span<const Row> queries, const TimingOptions& options, const RunContext& context,
                        std::vector<IndexReport>& reports, TimingNotes& notes) {
  if (!options.index_cache.empty())
    context.notify("--index-cache is not used on a changing map, where building is measured");
  Measurement measurement(queries, options, context);
  Random random(options.seed);
  for (std::size_t pass = 0; pass < options.warmup + options.repeat; ++pass) {
    Replay one_pass(start, rule, options, context, measurement, pass >= options.warmup);
    for (const Row& query : passed_by) one_pass.pass_by(query);
    one_pass.run(queries, random, pass + 1 == options.warmup + options.repeat);
    reports = one_pass.reports();
  }
  notes.add(measurement.notes());
  return measurement.finish();
}

}  // namespace navbench
