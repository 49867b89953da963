#include "lab/execute/map_planners.hpp"

#include <numeric>

namespace navbench {

MapPlanners::MapPlanners(engine::Map& map, const TimingOptions& options, RunContext context)
    : map_(map),
      options_(options),
      context_(std::move(context)),
      judges_(map, options.endpoints, false, options.choose_solvers),
      random_(options.seed) {}

void MapPlanners::make_pathfinders(const Row& first_query) {
  entries_.resize(options_.entry_count());
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (!context_.attempt.measures(entry)) continue;
    try {
      entries_[entry].failure = context_.attempt.make({Stage::build, entry, first_query.query}, first_query, [&] {
        entries_[entry].pathfinder = options_.make_pathfinder(entry, map_, {context_.stop, context_.notify});
      });
    } catch (const Unsupported& reason) {
      entries_[entry].refusal = reason.what();
    }
  }
}

std::vector<IndexReport> MapPlanners::reports() const {
  if (options_.sight == 0) return map_.world().reports();
  std::vector<IndexReport> all;
  for (const PlannerEntry& entry : entries_) {
    if (entry.pathfinder) std::ranges::copy(entry.pathfinder->reports(), std::back_inserter(all));
  }
  return all;
}

void MapPlanners::make_pass(Measurement& measurement, std::vector<std::size_t>& order, std::size_t pass,
                            const Extension* extension) {
  if (!options_.keeps_order) {
    const std::size_t last_query = order.back();
    random_.shuffle(order);
    if (order.front() == last_query) std::swap(order.front(), order.back());
  }
  std::vector<std::size_t> turns = counting(entries_.size());
  random_.shuffle(turns);
  for (const std::size_t entry : turns) {
    if (!context_.attempt.measures(entry) || (extension != nullptr && !extension->takes_part(entry))) continue;
    if (const auto& [pathfinder, refusal, failure] = entries_[entry]; pathfinder) {
      measurement.take_turn(entry, pathfinder->planner(), order, judges_, pass);
    } else if (failure) {
      measurement.mark_failed(order, *failure);
    } else {
      measurement.mark_unsupported(entry, order, refusal);
    }
  }
}

std::vector<std::size_t> MapPlanners::make_usual_passes(Measurement& measurement, std::size_t first) {
  std::vector<std::size_t> order(measurement.query_count() - first);
  std::iota(order.begin(), order.end(), first);
  for (std::size_t pass = 0; pass < options_.warmup + options_.repeat; ++pass) make_pass(measurement, order, pass);
  measurement.compare_with_optimum(order, judges_);
  return order;
}

std::vector<Row> MapPlanners::measure(std::span<const Row> queries, const DrawMore& draw_more) {
  if (queries.empty()) return {};
  Measurement measurement(queries, options_, context_);
  if (entries_.empty()) make_pathfinders(queries.front());
  random_ = Random(options_.seed);  // The order of a part does not depend on the parts before it.
  Stopwatch latest(options_.clock);
  std::vector<std::size_t> order = make_usual_passes(measurement, 0);

  const Extension extension(options_, measurement);
  // Algorithms that are measured apart could not agree on how many more queries there are.
  while (draw_more && context_.attempt.measures_all() && extension.allows_more_queries(latest.elapsed())) {
    latest = Stopwatch(options_.clock);
    const std::vector<Row> more = draw_more();
    if (more.empty()) break;
    measurement.add_queries(more);
    std::ranges::copy(make_usual_passes(measurement, order.size()), std::back_inserter(order));
  }
  std::size_t passes = options_.repeat;
  // A single query would run back to back.
  for (; order.size() > 1 && extension.allows_pass(passes, extension.time_for_a_pass(passes)); ++passes)
    make_pass(measurement, order, options_.warmup + passes, &extension);
  if (passes > options_.repeat) measurement.compare_with_bounds(judges_);

  std::vector<Row> rows = measurement.finish();
  measurement.notes().passes = passes;
  notes_.add(measurement.notes());
  return rows;
}

}  // namespace navbench
