#include "support/support.hpp"

namespace navbench {
namespace {

// Corners of these rasters lie on the walls, at coordinates that the map's lattice cannot hold.
TEST(OnRaster, RoundingTakesNoPathIntoAWall) {
  for (const double cell_size : {1.0 / 3, 1.0 / 7, 0.123456789012}) {
    World world = world_from(
        "POLYGON ((0 0, 12 0, 12 8, 8 12, 0 12), (2 2, 4 2, 4 4, 2 4), (4 4, 7 5, 6 8), (7 1, 10 2, 9 4), "
        "(2 7, 4 9, 3 11, 1 9), (8 6, 10 6, 10 8, 8 8))",
        cell_size);
    for (const std::string spec : {"theta", "theta:lazy=true", "theta:vertices=centers"}) {
      EXPECT_EQ(solve(world, spec, {6.7846, 9.5546}, {9.5465, 4.8275}).status, Status::ok) << spec << " " << cell_size;
      EXPECT_EQ(solve(world, spec, {7.6811, 8.7967}, {10.9164, 5.8181}).status, Status::ok) << spec << " " << cell_size;
      EXPECT_EQ(solve(world, spec, {9.9334, 1.106}, {7.617, 5.891}).status, Status::ok) << spec << " " << cell_size;
    }
  }
}

}  // namespace
}  // namespace navbench
