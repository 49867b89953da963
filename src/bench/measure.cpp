#include "bench/measure.hpp"

#include "core/random.hpp"

namespace navbench {

Field::Field(World& world, const Method& method)
    : method_(method), judges_(world, method.endpoints), entrants_(method.contender_count()) {
  for (std::size_t contender = 0; contender < entrants_.size(); ++contender) {
    try {
      entrants_[contender].planner = method.make_planner(contender, world);
    } catch (const Unsupported& reason) {
      entrants_[contender].refusal = reason.what();
    }
  }
}

std::vector<Row> Field::measure(std::span<const Row> queries) {
  if (queries.empty()) return {};
  Trial trial(queries, method_);
  Random random(method_.seed);
  std::vector<std::size_t> order = counting(queries.size());
  std::vector<std::size_t> turns = counting(entrants_.size());
  for (std::size_t pass = 0; pass < method_.warmup + method_.repeat; ++pass) {
    const std::size_t last_query = order.back();
    random.shuffle(order);
    if (order.front() == last_query) std::swap(order.front(), order.back());
    random.shuffle(turns);
    for (const std::size_t contender : turns) {
      if (const auto& [planner, refusal] = entrants_[contender]; planner) {
        trial.take_turn(contender, *planner, order, judges_, pass >= method_.warmup);
      } else {
        trial.sit_out(contender, order, refusal);
      }
    }
  }
  trial.hold_against_optimum(order, judges_);
  return trial.finish();
}

}  // namespace navbench
