#pragma once

#include <bit>
#include <string_view>

#include "algorithms/grid/cpd/runs.hpp"
#include "core/world/world.hpp"

namespace navbench {

// A row for each walkable cell, which has a first move of a shortest path to every cell that it can reach. The targets
// are ranked so that neighbours are close together, and a row is stored as runs of ranks.
class PathDatabase final : public Index {
 public:
  static constexpr std::string_view kName = "path database";

  // With 0 threads, it takes one for each core. Their number does not change the result. Throws Unsupported.
  PathDatabase(World& world, std::size_t max_megabytes, std::size_t threads);
  PathDatabase(World& /*world*/, IndexReader& saved, std::size_t /*max_megabytes*/, std::size_t /*threads*/) {
    saved.read(walkable_, ranks_, row_starts_, runs_);
  }
  void save(IndexWriter& writer) const override { writer.write(walkable_, ranks_, row_starts_, runs_); }

  std::uint32_t rank(CellId cell) const { return ranks_[row_of(cell)]; }

  // The two cells are different, and connected.
  MoveRun find_run(CellId source, std::uint32_t target_rank) const {
    const std::uint32_t row = row_of(source);
    const MoveRun* first = runs_.data() + row_starts_[row];
    std::uint32_t size = row_starts_[row + 1] - row_starts_[row];
    __builtin_prefetch(first);
    __builtin_prefetch(first + size - 1);
    for (; size > 1; size -= size / 2) first += first[size / 2].starts_by(target_rank) ? size / 2 : 0;
    return *first;
  }

  IndexSize size() const override {
    return {bytes_of(walkable_, ranks_, row_starts_, runs_), {{"rows", ranks_.size()}, {"runs", runs_.size()}}};
  }

 private:
  // Of 32 consecutive ids. An array with an item for each id would be as large as the runs, and miss the cache as
  // often.
  struct WalkableCells {
    std::uint32_t before = 0;
    std::uint32_t bits = 0;
  };

  // Rows are in the order of ids.
  std::uint32_t row_of(CellId cell) const {
    const WalkableCells cells = walkable_[number(cell) / 32];
    return cells.before + std::popcount(cells.bits & ((1U << number(cell) % 32) - 1));
  }

  std::vector<WalkableCells> walkable_;
  std::vector<std::uint32_t> ranks_;  // by row
  std::vector<std::uint32_t> row_starts_;
  FixedArray<MoveRun> runs_;
};

}  // namespace navbench
