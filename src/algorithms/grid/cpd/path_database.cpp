#include "algorithms/grid/cpd/path_database.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "algorithms/grid/cpd/cell_order.hpp"
#include "algorithms/grid/cpd/row_compressor.hpp"
#include "core/base/error.hpp"
#include "core/base/memory_budget.hpp"

namespace navbench {
namespace {

// Makes the rows, on several threads, each of which takes the next source that is left.
class RowBuilder {
 public:
  struct Source {
    OpenCell cell;
    std::span<const OpenCell> targets;
    std::uint32_t first_rank;  // of the targets
    std::uint32_t first_run = 0;
    std::uint32_t run_count = 0;
  };

  RowBuilder(World& world, std::size_t max_megabytes, std::size_t threads, MemoryBudget& budget,
             std::span<Source> sources)
      : world_(world),
        map_(world.grid()),
        max_megabytes_(max_megabytes),
        threads_(threads),
        budget_(budget),
        sources_(sources),
        runs_(budget) {}

  // In the order in which they were finished.
  const BudgetedArray<MoveRun>& build() {
    if (map_.rule().is_uniform()) return build_with(UniformSteps(map_.rule()));
    const auto& costs = world_.index<StepCosts>();
    double longest_path = 0;
    for (const Source& source : sources_) {
      double dearest = 0;
      for (const unsigned move : Directions(map_.moves(source.cell.id())))
        dearest = std::max(dearest, costs.step(source.cell.id(), move));
      longest_path += 2 * dearest;
    }
    if (can_add<Cost>(longest_path)) return build_with(TerrainSteps<Cost>{&costs});
    if (can_add<Int128>(longest_path)) return build_with(TerrainSteps<Int128>{&costs});
    throw Unsupported("the costs differ too much to be added exactly; make the dearest cells walls, or use astar");
  }

 private:
  template <class Number>
  static bool can_add(double distance) {
    using Search = FirstMoveSearch<TerrainSteps<Number>>;
    return distance < static_cast<double>(Search::kUnreached >> Search::kDistanceShift);
  }

  template <class Steps>
  const BudgetedArray<MoveRun>& build_with(const Steps& steps) {
    const std::size_t bytes_per_thread = map_.id_count() * FirstMoveSearch<Steps>::kLabelBytes;
    const std::size_t threads = count_threads(bytes_per_thread);
    budget_.spend(threads * bytes_per_thread + map_.id_count() * sizeof(OnwardMoves::value_type));
    const OnwardMoves onward = find_onward_moves(map_, steps);
    const auto work = [&](auto after_row) {
      try {
        FirstMoveSearch search(map_, steps, onward);
        std::vector<MoveRun> row;
        for (std::size_t next = next_source_++; next < sources_.size(); next = next_source_++) {
          Source& source = sources_[next];
          row.clear();
          append_row(search, source.cell, map_.moves(source.cell.id()), source.targets, source.first_rank, row);
          store(source, row);
          after_row(next);
        }
      } catch (...) {
        next_source_ = sources_.size();
        throw;
      }
    };

    // A future waits for its thread as it is destroyed. Only this thread may report progress.
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < threads; ++i)
      others.push_back(std::async(std::launch::async | std::launch::deferred, work, [](std::size_t) {}));
    BuildProgress progress(world_.monitor(), "searching from every cell", sources_.size());
    std::size_t reported = 0;
    work([&](std::size_t source) { progress.advance(source + 1 - std::exchange(reported, source + 1)); });
    for (std::future<void>& other : others) other.get();
    return runs_;
  }

  // Their labels may take a quarter of the memory. On a small map a thread would cost more than its rows do.
  std::size_t count_threads(std::size_t bytes_per_thread) const {
    constexpr std::size_t kMinRowsPerThread = 256;
    const std::size_t wanted = threads_ > 0 ? threads_ : std::thread::hardware_concurrency();
    return std::max<std::size_t>(
        std::min({wanted, max_megabytes_ * 250'000 / bytes_per_thread, sources_.size() / kMinRowsPerThread}), 1);
  }

  void store(Source& source, std::span<const MoveRun> row) {
    const std::lock_guard lock(storing_);
    source.first_run = static_cast<std::uint32_t>(runs_.size());
    source.run_count = static_cast<std::uint32_t>(row.size());
    for (const MoveRun run : row) runs_.push_back(run);
  }

  World& world_;
  const GridMap& map_;
  std::size_t max_megabytes_;
  std::size_t threads_;
  MemoryBudget& budget_;
  std::span<Source> sources_;
  std::atomic<std::size_t> next_source_ = 0;
  std::mutex storing_;
  BudgetedArray<MoveRun> runs_;
};

}  // namespace

PathDatabase::PathDatabase(World& world, std::size_t max_megabytes, std::size_t threads) {
  const GridMap& map = world.grid();
  if (map.walkable_count() > MoveRun::kMaxRanks) {
    throw Unsupported(
        fmt::format("it takes at most {} walkable cells; use subgoal or alt on this map", MoveRun::kMaxRanks));
  }
  constexpr std::size_t kBytesPerCell = 100;  // for the arrays with an item for each
  MemoryBudget budget(max_megabytes);
  budget.spend(map.walkable_count() * kBytesPerCell + map.id_count() / 2);

  std::uint32_t rows = 0;
  for (const CellId cell : map.ids()) {
    if (number(cell) % 32 == 0) walkable_.push_back({rows});
    if (!map.walkable(cell)) continue;
    walkable_.back().bits |= 1U << number(cell) % 32;
    ++rows;
  }

  const Lists<OpenCell> components = order_cells(map);
  std::vector<RowBuilder::Source> sources(rows);
  ranks_.resize(rows);
  std::uint32_t next_rank = 0;
  for (std::size_t component = 0; component < components.size(); ++component) {
    const std::uint32_t first_rank = next_rank;
    for (const OpenCell cell : components[component]) {
      sources[row_of(cell.id())] = {cell, components[component], first_rank};
      ranks_[row_of(cell.id())] = next_rank++;
    }
  }

  RowBuilder builder(world, max_megabytes, threads, budget, sources);
  const BudgetedArray<MoveRun>& unordered = builder.build();
  BudgetedArray<MoveRun> runs(budget);
  row_starts_.assign(1, 0);
  for (const RowBuilder::Source& source : sources) {
    for (const MoveRun run : std::span(unordered).subspan(source.first_run, source.run_count)) runs.push_back(run);
    row_starts_.push_back(static_cast<std::uint32_t>(runs.size()));
  }
  runs_ = runs.release();
}

}  // namespace navbench
