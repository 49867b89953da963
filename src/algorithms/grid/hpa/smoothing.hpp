#pragma once

#include "algorithms/grid/hpa/direct_runs.hpp"
#include "core/base/stamped.hpp"

namespace navbench {

enum class Smoothing : std::uint8_t { bends, rays, none };
constexpr std::array<std::string_view, 3> names_of(Smoothing) { return {"bends", "rays", "none"}; }

// Makes a path cheaper. A path is a list of cells, with one run of steps from each to the next.
class Smoother {
 public:
  Smoother(World& world, Smoothing method)
      : map_(world.grid()),
        runs_(world),
        method_(method),
        position_of_(method == Smoothing::rays ? map_.id_count() : 0) {}

  void smooth(std::vector<Cell>& path);

 private:
  struct Waypoint {
    double g;
    std::size_t parent;
    Cell bend;  // on the way from the parent
  };

  bool join_bends(std::vector<Cell>& path);
  void cast_rays(std::vector<Cell>& path);

  const GridMap& map_;
  DirectRuns runs_;
  Smoothing method_;
  std::vector<Waypoint> waypoints_;
  std::vector<Cell> cells_;
  std::vector<double> cost_to_;
  StampedArray<CellId, std::uint32_t> position_of_;
};

}  // namespace navbench
