#include "algorithms/plane/detour/mesh_margin.hpp"

#include <algorithm>

#include "core/navmesh/local_walls.hpp"
#include "core/navmesh/mesh_planner.hpp"

namespace navbench {
namespace {

// Gives up wherever a search would begin.
class MeshReachability final : public MeshPlanner {
 public:
  explicit MeshReachability(World& world) : MeshPlanner(world) {}

 private:
  bool connect(const MeshQuery& /*query*/, const SearchClock& /*clock*/, Answer& /*answer*/) override { return false; }
};

// Touching counts, except at `from`, which is nudged as every end is.
bool meets_wall(LatticePoint from, LatticePoint to, LatticePoint a, LatticePoint b) {
  return nudged_left_of(a, b, from) != nudged_left_of(a, b, to) &&
         static_cast<double>(orientation(from, to, a)) * static_cast<double>(orientation(from, to, b)) <= 0;
}

}  // namespace

MeshMargin::MeshMargin(World& world) : world_(world), reachability_(std::make_unique<MeshReachability>(world)) {
  if (world.has_cells()) return;
  walls_ = &world.outline().walls;
  wall_grid_.emplace(*walls_);
}

Status MeshMargin::explain_failure(const Query& query) {
  Answer unused;
  return reachability_->find_path(query, SearchClock(), unused);
}

bool MeshMargin::is_clear(Point end, Point on_mesh, double radius) const {
  const double needed = needed_clearance(radius, world_.tolerance());
  const double steps_per_unit = world_.has_cells() ? 4096 : 1;
  const auto exact = [&](Point point) { return rounded(point * steps_per_unit); };
  std::vector<GridWall> walls;
  if (wall_grid_) {
    for (const std::uint32_t wall : wall_grid_->near(end, on_mesh, radius))
      walls.push_back({walls_->from(wall), walls_->to(wall), 0});
  } else {
    const GridMap& map = world_.grid();
    const Cell cell{static_cast<int>(end.x), static_cast<int>(end.y)};
    const auto reach = static_cast<int>(std::min<double>(radius + distance(end, on_mesh), kMaxCellsPerSide));
    list_walls_near(map, CellBox{cell, cell.stepped(kSouthEast)}.grown(reach + 1, map.width(), map.height()), 0, walls);
  }
  return std::ranges::none_of(walls, [&](const GridWall& wall) {
    const Point a = real(wall.from);
    const Point b = real(wall.to);
    return meets_wall(exact(end), exact(on_mesh), exact(a), exact(b)) ||
           std::min(distance_to_segment(a, end, on_mesh), distance_to_segment(b, end, on_mesh)) < needed;
  });
}

}  // namespace navbench
