// A* with landmarks and the triangle inequality (Goldberg and Harrelson, 2005).

#include <algorithm>
#include <span>
#include <vector>

#include "grid/cell_search.hpp"
#include "grid/grid_planner.hpp"

namespace navbench {
namespace {

// Each component has its own landmarks, each as far as can be from those before it.
//
// Distances are kept modulo 2^32, which halves the table. Distance round that circle never exceeds the true difference
// and changes no faster, so the bound stays consistent; it only weakens on paths of over 26,000 cells.
class Landmarks {
 public:
  static constexpr std::string_view kName = "landmarks";

  Landmarks(World& world, std::size_t count) : count_(count), distances_(world.grid().id_count() * count) {
    const GridMap& map = world.grid();
    const auto& components = world.index<Components>();
    Flood flood(map);
    std::vector<bool> done(components.count());
    for (const CellId seed : map.ids()) {
      if (!map.walkable(seed) || done[components.of(seed)]) continue;
      done[components.of(seed)] = true;
      CellId landmark = seed;
      flood.from(seed, [&](CellId cell, Cost) { landmark = cell; });
      for (std::size_t i = 0; i < count; ++i) landmark = measure_from(landmark, i, flood);
    }
  }

  std::span<const std::uint32_t> of(CellId cell) const { return {&distances_[number(cell) * count_], count_}; }
  IndexSize size() const { return {bytes_of(distances_), {{"landmarks", count_}}}; }

 private:
  template <class Visit>
  struct VisitAll {
    Visit visit;

    static Cost estimate(Cell /*cell*/, CellId /*id*/) { return 0; }
    static bool allows(CellId /*cell*/) { return true; }
    bool is_goal(CellId cell, Cost g) {
      visit(cell, g);
      return false;
    }
  };

  struct Flood {
    explicit Flood(const GridMap& grid) : map(grid), labels(grid), to_nearest_landmark(grid.id_count(), INT64_MAX) {}

    template <class Visit>
    void from(CellId source, Visit visit) {
      Effort unused;
      search_cells(map, map.cell(source), VisitAll<Visit>{visit}, labels, open, Stopwatch(), unused);
    }

    const GridMap& map;
    CellLabels labels;
    DijkstraQueues open;
    IdVector<CellId, Cost> to_nearest_landmark;
  };

  // Returns the next landmark.
  CellId measure_from(CellId landmark, std::size_t column, Flood& flood) {
    CellId farthest = landmark;
    flood.from(landmark, [&](CellId cell, Cost distance) {
      distances_[number(cell) * count_ + column] = static_cast<std::uint32_t>(distance);
      Cost& nearest = flood.to_nearest_landmark[cell];
      nearest = std::min(nearest, distance);
      if (nearest > flood.to_nearest_landmark[farthest]) farthest = cell;
    });
    return farthest;
  }

  std::size_t count_;
  std::vector<std::uint32_t> distances_;
};

class LandmarkAStar final : public GridPlanner {
 public:
  LandmarkAStar(World& world, const Settings& settings)
      : GridPlanner(world), landmarks_(world.index<Landmarks>(settings.count("landmarks"))), labels_(map()) {}

 private:
  bool connect(const Request& request, Answer& answer) override {
    const CellId goal = map().id(request.goal);
    const auto estimate = [this, aim = request.goal, from_goal = landmarks_.of(goal)](Cell cell, CellId id) {
      const auto from_cell = landmarks_.of(id);
      std::uint32_t bound = 0;
      for (std::size_t i = 0; i < from_goal.size(); ++i) {
        bound = std::max(bound, std::min(from_cell[i] - from_goal[i], from_goal[i] - from_cell[i]));
      }
      return std::max(Cost{bound}, octile_cost(cell, aim));
    };
    const ReachCell<decltype(estimate)> problem{goal, estimate};
    if (!search_cells(map(), request.start, problem, labels_, open_, request.watch, answer.effort)) return false;
    labels_.append_path(request.start, request.goal, answer.path);
    answer.proven = true;
    return true;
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
          kRadiusOfOneCell,
          {{"landmarks", "8", "landmarks in each component, at 4 bytes a cell each", Parameter::Kind::whole, 1, 64}},
          construct<LandmarkAStar>};
}

}  // namespace navbench
