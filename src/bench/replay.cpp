#include "bench/replay.hpp"

#include "core/random.hpp"
#include "dynamic/changing_world.hpp"

namespace navbench {
namespace {

// One pass. Each contender keeps its own indexes, so that its upkeep is its own. Answers are judged on a world that is
// built afresh after each change, so that a fault in the upkeep cannot hide itself.
class Replay {
 public:
  Replay(Timeline timeline, Terrain terrain, const Method& method, Trial& trial, bool timed)
      : timeline_(std::move(timeline)),
        terrain_(terrain),
        method_(method),
        trial_(trial),
        timed_(timed),
        keepers_(method.contender_count()) {}

  void run(std::span<const Row> queries, Random& random, bool is_last) {
    const std::vector<std::size_t> positions = counting(queries.size());
    std::vector<std::size_t> turns = counting(keepers_.size());
    for (std::size_t first = 0, last = 0; first < queries.size(); first = last) {
      random.shuffle(turns);
      while (timeline_.changes_before(queries[first].query)) apply(timeline_.step(), turns);
      while (last < queries.size() && !timeline_.changes_before(queries[last].query)) ++last;
      const auto unchanged = std::span(positions).subspan(first, last - first);
      World world(timeline_.tiles(), terrain_);
      Judges judges(world, method_.endpoints);
      for (const std::size_t contender : turns) take_turn(contender, unchanged, judges);
      if (is_last) trial_.hold_against_optimum(unchanged, judges);
    }
  }

  std::vector<IndexReport> reports() const {
    std::vector<IndexReport> all;
    for (const Keeper& keeper : keepers_) {
      if (keeper.world) all.insert(all.end(), keeper.world->reports().begin(), keeper.world->reports().end());
    }
    return all;
  }

 private:
  struct Keeper {
    std::unique_ptr<ChangingWorld> world;  // from its first query on
    Nanoseconds upkeep_ns = 0;             // since its last query
  };

  void apply(CellBox box, std::span<const std::size_t> turns) {
    for (const std::size_t contender : turns) {
      auto& [world, upkeep_ns] = keepers_[contender];
      if (!world) continue;
      const Stopwatch watch(Stopwatch::kNoLimit, method_.clock);
      world->update(box);
      upkeep_ns += watch.elapsed();
    }
    if (interrupt_requested) throw Interrupted();
  }

  void take_turn(std::size_t contender, Trial::Positions queries, Judges& judges) {
    auto& [world, upkeep_ns] = keepers_[contender];
    Planner* planner = nullptr;
    try {
      const bool is_first = !world;
      if (is_first) {
        world = std::make_unique<ChangingWorld>(
            timeline_.tiles(), terrain_, method_.radius_of(contender), method_.upkeep,
            [this, contender](World& built) { return method_.make_planner(contender, built); });
      }
      const Stopwatch watch(Stopwatch::kNoLimit, method_.clock);
      planner = &world->planner();
      if (!is_first) upkeep_ns += watch.elapsed();
    } catch (const Unsupported& reason) {
      return trial_.sit_out(contender, queries, reason.what());
    }
    for (const std::size_t query : queries) {
      const Nanoseconds time = std::exchange(upkeep_ns, 0);
      if (timed_) trial_.note_update(contender, query, time);
    }
    trial_.take_turn(contender, *planner, queries, judges, timed_);
  }

  Timeline timeline_;
  Terrain terrain_;
  const Method& method_;
  Trial& trial_;
  bool timed_;
  std::vector<Keeper> keepers_;  // by contender
};

}  // namespace

std::vector<Row> replay(const Timeline& start, Terrain terrain, std::span<const Row> queries, const Method& method,
                        std::vector<IndexReport>& reports) {
  Trial trial(queries, method);
  Random random(method.seed);
  for (std::size_t pass = 0; pass < method.warmup + method.repeat; ++pass) {
    Replay one_pass(start, terrain, method, trial, pass >= method.warmup);
    one_pass.run(queries, random, pass + 1 == method.warmup + method.repeat);
    reports = one_pass.reports();
  }
  return trial.finish();
}

}  // namespace navbench
