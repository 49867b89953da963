#include "algorithms/plane/detour/mesh_margin.hpp"

#include <algorithm>

#include "core/navmesh/mesh_planner.hpp"
#include "core/navmesh/triangulation.hpp"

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

MeshMargin::MeshMargin(World& world)
    : world_(world),
      walls_(walls_of(world)),
      wall_grid_(walls_),
      reachability_(std::make_unique<MeshReachability>(world)) {}

Status MeshMargin::explain_failure(const Query& query) {
  Answer unused;
  return reachability_->find_path(query, SearchClock(), unused);
}

bool MeshMargin::is_clear(Point end, Point on_mesh, double radius) const {
  const double needed = needed_clearance(radius, world_.tolerance());
  const double steps_per_unit = world_.has_cells() ? 4096 : 1;
  const auto exact = [&](Point point) { return rounded(point * steps_per_unit); };
  return std::ranges::none_of(wall_grid_.near(end, on_mesh, radius), [&](std::uint32_t wall) {
    const Point a = real(walls_.from(wall));
    const Point b = real(walls_.to(wall));
    return meets_wall(exact(end), exact(on_mesh), exact(a), exact(b)) ||
           std::min(distance_to_segment(a, end, on_mesh), distance_to_segment(b, end, on_mesh)) < needed;
  });
}

}  // namespace navbench
