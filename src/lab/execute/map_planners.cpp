#include "lab/execute/map_planners.hpp"

#include "core/base/random.hpp"
#include "engine/index_cache.hpp"

namespace navbench {

MapPlanners::MapPlanners(World& world, const TimingOptions& options, RunContext context)
    : world_(world),
      options_(options),
      context_(std::move(context)),
      judges_(world, options.endpoints, false, options.choose_solvers) {
  world.set_monitor({context_.stop, context_.notify});
  if (!options.index_cache.empty())
    world.set_archive(std::make_shared<IndexCache>(options.index_cache, context_.notify));
}

void MapPlanners::make_planners(const Row& first_query) {
  entries_.resize(options_.entry_count());
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    if (!context_.attempt.measures(entry)) continue;
    try {
      entries_[entry].failure = context_.attempt.make({Stage::build, entry, first_query.query}, first_query, [&] {
        entries_[entry].planner = options_.make_planner(entry, world_);
      });
    } catch (const Unsupported& reason) {
      entries_[entry].refusal = reason.what();
    }
  }
}

std::vector<Row> MapPlanners::measure(std::span<const Row> queries) {
  if (queries.empty()) return {};
  Measurement measurement(queries, options_, context_);
  if (entries_.empty()) make_planners(queries.front());
  Random random(options_.seed);
  std::vector<std::size_t> order = counting(queries.size());
  std::vector<std::size_t> turns = counting(entries_.size());
  for (std::size_t pass = 0; pass < options_.warmup + options_.repeat; ++pass) {
    const std::size_t last_query = order.back();
    random.shuffle(order);
    if (order.front() == last_query) std::swap(order.front(), order.back());
    random.shuffle(turns);
    for (const std::size_t entry : turns) {
      if (!context_.attempt.measures(entry)) continue;
      if (const auto& [planner, refusal, failure] = entries_[entry]; planner) {
        measurement.take_turn(entry, *planner, order, judges_, pass >= options_.warmup);
      } else if (failure) {
        measurement.mark_failed(order, *failure);
      } else {
        measurement.mark_unsupported(entry, order, refusal);
      }
    }
  }
  measurement.compare_with_optimum(order, judges_);
  notes_.add(measurement.notes());
  return measurement.finish();
}

}  // namespace navbench
