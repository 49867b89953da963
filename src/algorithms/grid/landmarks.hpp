#pragma once

#include "core/search/flood.hpp"

namespace navbench {

// The distances from landmarks to one cell are a row of blocks, each of which is compared at once.
template <class Labels>
struct LandmarkBlocks;

// Distances are kept modulo 2^32, which halves the table. Distance round that circle never exceeds the true difference
// and changes no faster, so the bound stays consistent; it only weakens on paths of over 20,000 cells.
template <>
struct LandmarkBlocks<CellLabels> {
  using Lane = std::uint32_t;
  using Block = Lane __attribute__((vector_size(16)));

  static Lane to_lane(Cost distance) { return static_cast<Lane>(distance); }
  // Distances can be lowered only while they do not wrap round, so under edits they are capped.
  static constexpr Cost kCap = INT32_MAX;

  static Cost bound(const Block* cell, const Block* goal, std::size_t count, bool /*is_symmetric*/) {
    Block max{};
    for (std::size_t i = 0; i < count; ++i) {
      const Block forward = cell[i] - goal[i];
      const Block gap = forward < -forward ? forward : -forward;
      max = gap > max ? gap : max;
    }
    return std::max({max[0], max[1], max[2], max[3]});
  }
};

template <>
struct LandmarkBlocks<TerrainLabels> {
  using Lane = double;
  using Block = Lane __attribute__((vector_size(16)));

  // Farther out, rounding would swallow the cheapest steps. A distance that is capped is still consistent.
  static constexpr double kCap = 0x1p62;
  static Lane to_lane(double distance) { return std::clamp(distance, -kCap, kCap); }

  static double bound(const Block* cell, const Block* goal, std::size_t count, bool is_symmetric) {
    Block max{};
    Block min{};
    for (std::size_t i = 0; i < count; ++i) {
      const Block gap = goal[i] - cell[i];
      max = gap > max ? gap : max;
      min = gap < min ? gap : min;
    }
    return std::max({max[0], max[1], is_symmetric ? -std::min(min[0], min[1]) : 0});
  }
};

// Lower bounds by the triangle inequality (Goldberg and Harrelson, 2005). Each component has its own landmarks, each as
// far as can be from those before it. Where steps cost more one way than the other, a landmark has two columns: the
// distance from it, and the negated distance to it.
template <class Labels>
class Landmarks final : public Index {
  using Blocks = LandmarkBlocks<Labels>;
  using Block = typename Blocks::Block;
  using Number = typename Labels::Number;
  static constexpr std::size_t kLanes = sizeof(Block) / sizeof(typename Blocks::Lane);

 public:
  static constexpr std::string_view kName = "landmarks";

  Landmarks(World& world, std::size_t count) : Landmarks(world.rule(), count) {
    if (world.expects_edits()) world_ = &world;
    const GridMap& map = world.grid();
    std::vector<Block> table(map.id_count() * blocks_per_cell_);
    BuildProgress progress(world.monitor(), "measuring from landmarks",
                           (1 + (is_symmetric_ ? 1 : 2) * count) * map.walkable_count());
    const auto& components = world.index<Components>();
    Flood<Labels> outward(world);
    std::optional<Flood<Labels>> inward;
    if (!is_symmetric_) inward.emplace(world, LabelOptions{.is_backward = true});
    IdVector<CellId, Number> to_nearest(map.id_count(), std::numeric_limits<Number>::max());
    std::vector<bool> done(components.count());
    for (const CellId seed : map.ids()) {
      if (!map.walkable(seed) || done[components.of(seed)]) continue;
      done[components.of(seed)] = true;
      CellId landmark = seed;
      flood(outward, seed, progress, [&](CellId cell, Number) { landmark = cell; });
      for (std::size_t i = 0; i < count; ++i) {
        if (inward)
          flood(*inward, landmark, progress,
                [&](CellId cell, Number distance) { store(table, cell, count + i, -distance); });
        CellId farthest = landmark;
        flood(outward, landmark, progress, [&](CellId cell, Number distance) {
          store(table, cell, i, distance);
          to_nearest[cell] = std::min(to_nearest[cell], distance);
          if (to_nearest[cell] > to_nearest[farthest]) farthest = cell;
        });
        landmark = farthest;
      }
    }
    distances_ = FixedArray(std::move(table));
  }

  Landmarks(World& world, IndexReader& saved, std::size_t count) : Landmarks(world.rule(), count) {
    saved.read(distances_);
  }
  void save(IndexWriter& writer) const override { writer.write(distances_); }

  // A function of a cell in the goal's component.
  auto bound_to(CellId goal) const {
    return [rows = distances_.data(), at_goal = &distances_[number(goal) * blocks_per_cell_], count = blocks_per_cell_,
            is_symmetric = is_symmetric_](CellId cell) {
      return Blocks::bound(rows + number(cell) * count, at_goal, count, is_symmetric);
    };
  }

  // Likewise for a search from neighbour to neighbour. With costs the table is twice as large, so this fetches what the
  // cells above and below will need. On 1024x1024 cells, that measured a fifth faster.
  auto prefetching_bound_to(CellId goal, const GridMap& map) const {
    return [bound = bound_to(goal), rows = distances_.data(), count = blocks_per_cell_,
            down = number(map.neighbour(CellId{}, kSouth)),
            last = static_cast<std::uint32_t>(map.id_count() - 1)](CellId cell) {
      if (std::is_same_v<Labels, TerrainLabels>) {
        __builtin_prefetch(rows + std::min(number(cell) + down, last) * count);
        __builtin_prefetch(rows + std::min(number(cell) - down, last) * count);
      }
      return bound(cell);
    };
  }

  IndexSize size() const override { return {bytes_of(distances_), {{"landmarks", count_}}}; }
  std::unique_ptr<IndexUpdater> make_updater(const GridMap& map, double radius) override;

 private:
  class Updater;

  Landmarks(const MovementRule& rule, std::size_t count)
      : count_(count),
        is_symmetric_(rule.is_symmetric()),
        blocks_per_cell_(((is_symmetric_ ? 1 : 2) * count + kLanes - 1) / kLanes) {}

  void store(std::vector<Block>& table, CellId cell, std::size_t column, Number distance) const {
    if (world_ != nullptr) distance = std::min(distance, Blocks::kCap);
    table[number(cell) * blocks_per_cell_ + column / kLanes][column % kLanes] = Blocks::to_lane(distance);
  }

  template <class Visit>
  static void flood(Flood<Labels>& search, CellId source, BuildProgress& progress, Visit visit) {
    constexpr std::size_t kCellsPerStep = 1 << 16;
    std::size_t cells = 0;
    search.from(source, [&](CellId cell, Number distance) {
      visit(cell, distance);
      if (++cells % kCellsPerStep == 0) progress.advance(kCellsPerStep);
      return false;
    });
    progress.advance(cells % kCellsPerStep);
  }

  std::size_t count_;
  bool is_symmetric_;
  std::size_t blocks_per_cell_;
  FixedArray<Block> distances_;
  World* world_ = nullptr;  // where it expects edits
};

// In landmarks_update.cpp.
extern template std::unique_ptr<IndexUpdater> Landmarks<CellLabels>::make_updater(const GridMap&, double);
extern template std::unique_ptr<IndexUpdater> Landmarks<TerrainLabels>::make_updater(const GridMap&, double);

}  // namespace navbench
