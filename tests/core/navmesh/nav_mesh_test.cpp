#include "core/navmesh/nav_mesh.hpp"

#include <map>
#include <set>

#include "core/navmesh/triangulation.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

TEST(NavMesh, IsAConstrainedDelaunayTriangulationOfTheWalkableCells) {
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    World world(random_tiles(random, 30), {Terrain::standard});
    const Mesh& mesh = world.index<NavMesh>().mesh();
    std::int64_t area = 0;
    for (const EdgeId edge : mesh.edges()) {
      const LatticePoint a = mesh.origin_point(edge);
      const LatticePoint b = mesh.tip_point(edge);
      const LatticePoint c = mesh.origin_point(previous(edge));
      ASSERT_GT(orientation(a, b, c), 0);
      area += orientation(a, b, c);
      if (mesh.is_wall(edge)) {
        ASSERT_EQ(mesh.wall_out(mesh.origin(edge)), edge);
        continue;
      }
      ASSERT_EQ(mesh.twin(mesh.twin(edge)), edge);
      ASSERT_EQ(mesh.origin(mesh.twin(edge)), mesh.tip(edge));
      const LatticePoint d = mesh.origin_point(previous(mesh.twin(edge)));
      ASSERT_LE(angle_between(real(a - c), real(b - c)) + angle_between(real(b - d), real(a - d)), 3.14159266);
    }
    // Doubled by the cross product, counted from three edges, and in quarter cells.
    EXPECT_EQ(area, 2 * 3 * 4 * static_cast<std::int64_t>(world.grid().walkable_count()));
  }
}

}  // namespace
}  // namespace navbench
