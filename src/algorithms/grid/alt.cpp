// A* with landmarks and the triangle inequality (Goldberg and Harrelson, 2005).

#include <algorithm>
#include <vector>

#include "search/cell_search.hpp"
#include "search/grid_planner.hpp"

namespace navbench {
namespace {

// Each component has its own landmarks, each as far as can be from those before it.
//
// Distances are kept modulo 2^32, which halves the table. Distance round that circle never exceeds the true difference
// and changes no faster, so the bound stays consistent; it only weakens on paths of over 26,000 cells.
class Landmarks final : public Index {
 public:
  static constexpr std::string_view kName = "landmarks";

  // Four distances, compared at once.
  static constexpr std::size_t kLanes = 4;
  using Block = std::uint32_t __attribute__((vector_size(16)));

  Landmarks(World& world, std::size_t count)
      : count_(count),
        blocks_per_cell_((count + kLanes - 1) / kLanes),
        distances_(world.grid().id_count() * blocks_per_cell_) {
    const GridMap& map = world.grid();
    const auto& components = world.index<Components>();
    Flood flood(map);
    IdVector<CellId, Cost> to_nearest(map.id_count(), INT64_MAX);
    std::vector<bool> done(components.count());
    for (const CellId seed : map.ids()) {
      if (!map.walkable(seed) || done[components.of(seed)]) continue;
      done[components.of(seed)] = true;
      CellId landmark = seed;
      flood.from(seed, [&](CellId cell, Cost) {
        landmark = cell;
        return false;
      });
      for (std::size_t i = 0; i < count; ++i) landmark = measure_from(landmark, i, flood, to_nearest);
    }
  }

  Landmarks(World& /*world*/, IndexReader& saved, std::size_t count)
      : count_(count), blocks_per_cell_((count + kLanes - 1) / kLanes) {
    saved.read(distances_);
  }
  void save(IndexWriter& writer) const override { writer.write(distances_); }

  const Block* of(CellId cell) const { return &distances_[number(cell) * blocks_per_cell_]; }

  Cost bound(const Block* a, const Block* b) const {
    Block most{};
    for (std::size_t i = 0; i < blocks_per_cell_; ++i) {
      const Block forward = a[i] - b[i];
      const Block gap = forward < -forward ? forward : -forward;
      most = gap > most ? gap : most;
    }
    return std::max({most[0], most[1], most[2], most[3]});
  }

  IndexSize size() const override { return {bytes_of(distances_), {{"landmarks", count_}}}; }

 private:
  // Returns the next landmark.
  CellId measure_from(CellId landmark, std::size_t column, Flood& flood, IdVector<CellId, Cost>& to_nearest) {
    CellId farthest = landmark;
    flood.from(landmark, [&](CellId cell, Cost distance) {
      distances_[number(cell) * blocks_per_cell_ + column / kLanes][column % kLanes] =
          static_cast<std::uint32_t>(distance);
      to_nearest[cell] = std::min(to_nearest[cell], distance);
      if (to_nearest[cell] > to_nearest[farthest]) farthest = cell;
      return false;
    });
    return farthest;
  }

  std::size_t count_;
  std::size_t blocks_per_cell_;
  std::vector<Block> distances_;
};

class LandmarkAStar final : public GridPlanner {
 public:
  LandmarkAStar(World& world, const Settings& settings)
      : GridPlanner(world), landmarks_(world.index<Landmarks>(settings.count("landmarks"))), labels_(map()) {}

 private:
  void sketch(Sketch& sketch) override { labels_.sketch(sketch); }

  bool connect(const Request& request, Answer& answer) override {
    const auto estimate = [this, goal = request.goal,
                           from_goal = landmarks_.of(map().id(request.goal))](OpenCell cell) {
      return std::max(landmarks_.bound(landmarks_.of(cell.id()), from_goal), octile_cost(cell.cell(), goal));
    };
    answer.proven = true;
    return search_to_goal(labels_, HeapOpenList{open_, estimate}, request.start, request.goal, request.clock, answer);
  }

  const Landmarks& landmarks_;
  CellLabels labels_;
  HeapQueue<OpenCell> open_;
};

}  // namespace

Algorithm alt_algorithm() {
  return {"alt",
          Model::grid,
          "A* with bounds from landmarks",
          "optimal",
          kInfinity,
          {{"landmarks", "8", "landmarks in each component, at 4 bytes a cell each", Parameter::Kind::integer, 1, 64}},
          construct<LandmarkAStar>};
}

}  // namespace navbench
