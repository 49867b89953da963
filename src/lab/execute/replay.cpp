#include "lab/execute/replay.hpp"

namespace navbench {

Replay::Replay(Timeline timeline, MovementRule rule, const TimingOptions& options, const RunContext& context,
               std::size_t pass)
    : timeline_(std::move(timeline)),
      source_{.rule = std::move(rule)},
      options_(options),
      context_(context),
      pass_(pass),
      random_(options.seed + pass),
      monitor_{context.stop, context.notify},
      progress_(monitor_, "applying edits", timeline_.edits_left()),
      maps_(options.entry_count()) {}

void Replay::pass_by(const Row& query) {
  const std::vector<std::size_t> turns = counting(maps_.size());
  apply_edits(turns, query);
  for (const std::size_t entry : turns) {
    try {
      if (context_.attempt.measures(entry)) build(entry, query);
    } catch (const Unsupported&) {
      continue;  // The query that is asked reports it.
    }
    maps_[entry].update_ns = maps_[entry].edits = 0;
  }
}

void Replay::run(std::span<const Row> queries, Measurement& measurement, const Extension* extension) {
  const std::vector<std::size_t> positions = counting(queries.size());
  std::vector<std::size_t> turns = counting(maps_.size());
  std::erase_if(turns, [&](std::size_t entry) {
    return !context_.attempt.measures(entry) || (extension != nullptr && !extension->takes_part(entry));
  });
  for (std::size_t first = 0, last = 0; first < queries.size(); first = last) {
    random_.shuffle(turns);
    apply_edits(turns, queries[first]);
    while (last < queries.size() && !timeline_.changes_before(queries[last].query)) ++last;
    const auto unchanged = std::span(positions).subspan(first, last - first);

    engine::Map afresh(source_, timeline_.content());
    afresh.world().set_monitor(monitor_);
    Judges judges(afresh, options_.endpoints, false, options_.choose_solvers);
    for (const std::size_t entry : turns) take_turn(entry, queries[first], unchanged, judges, measurement);
    if (pass_ + 1 >= options_.warmup + options_.repeat) measurement.compare_with_optimum(unchanged, judges);
  }
}

std::vector<IndexReport> Replay::reports() const {
  std::vector<IndexReport> all;
  for (const EditedMap& edited : maps_) {
    if (edited.pathfinder) std::ranges::copy(edited.pathfinder->reports(), std::back_inserter(all));
  }
  return all;
}

// An update cannot be taken again, so its time stands, whatever disturbed it.
void Replay::apply_edits(std::span<const std::size_t> turns, const Row& next_query) {
  while (timeline_.changes_before(next_query.query)) {
    const auto edit = timeline_.step();
    for (const std::size_t entry : turns) {
      EditedMap& edited = maps_[entry];
      if (!edited.pathfinder || edited.failure) continue;
      edited.failure = context_.attempt.make({Stage::update, entry, next_query.query}, next_query, [&] {
        const Stopwatch watch(options_.clock);
        edited.map->edit(edit.first, edit.second);
        edited.update_ns += watch.elapsed();
      });
      ++edited.edits;
    }
    progress_.advance();
  }
}

// Builds the indexes that are missing. Throws Unsupported.
void Replay::build(std::size_t entry, const Row& next_query) {
  EditedMap& edited = maps_[entry];
  if (edited.failure) return;
  edited.failure = context_.attempt.make({Stage::build, entry, next_query.query}, next_query, [&] {
    if (edited.pathfinder) {
      const Stopwatch watch(options_.clock);
      edited.pathfinder->planner();
      edited.update_ns += watch.elapsed();
      return;
    }
    edited.map = std::make_unique<engine::Map>(source_, timeline_.content());
    edited.map->expect_edits(options_.update_mode);
    edited.pathfinder = options_.make_pathfinder(entry, *edited.map, monitor_);
  });
}

void Replay::take_turn(std::size_t entry, const Row& next_query, Measurement::Positions queries, Judges& judges,
                       Measurement& measurement) {
  EditedMap& edited = maps_[entry];
  try {
    build(entry, next_query);
  } catch (const Unsupported& reason) {
    return measurement.mark_unsupported(entry, queries, reason.what());
  }
  if (edited.failure) return measurement.mark_failed(queries, *edited.failure);
  for (const std::size_t query : queries)
    measurement.note_update(entry, query, pass_, std::exchange(edited.update_ns, 0), std::exchange(edited.edits, 0));
  measurement.take_turn(entry, edited.pathfinder->planner(), queries, judges, pass_);
}

}  // namespace navbench
