#include <cmath>

#include "algorithms/plane/theta/corner_graph.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

const std::vector<std::string> kThetaOnCorners = {"theta", "theta:lazy=true"};

TEST(ThetaOnCorners, TurnsAtTheCornersOfAnObstacle) {
  World world(tiles_from({".....", ".@@@.", ".@@@.", ".@@@.", "....."}), {Terrain::standard});
  for (const std::string& spec : kThetaOnCorners) {
    EXPECT_EQ(solve(world, spec, {0, 1}, {4, 1}).path, "LINESTRING (0.5 1.5, 1 1, 4 1, 4.5 1.5)") << spec;
    EXPECT_EQ(solve(world, spec, {0, 1}, {0, 1}).length, 0) << spec;
    EXPECT_EQ(solve(world, spec, {0, 0}, {0, 4}).length, 4) << spec;
  }
  EXPECT_GT(solve(world, "theta:vertices=centers", {0, 1}, {4, 1}).length, 3 + std::sqrt(2) + 0.5);
}

TEST(ThetaOnCorners, GoesRoundAPinch) {
  World world(tiles_from({"....", ".@..", "..@.", "...."}), {Terrain::standard});
  for (const std::string& spec : kThetaOnCorners) {
    EXPECT_NEAR(solve(world, spec, {2, 1}, {1, 2}).length.value(), 2 + std::sqrt(2), 1e-9) << spec;
  }
}

TEST(CornerGraph, SplitsACornerAtAPinchAndAtACliff) {
  const auto sectors = [](const std::vector<std::string>& rows) {
    World world(tiles_from(rows), {Terrain::standard});
    return world.index<CornerGraph>().sector_count();
  };
  EXPECT_EQ(sectors({"..", ".."}), 9U);
  EXPECT_EQ(sectors({".@", "@."}), 8U);
  EXPECT_EQ(sectors({"05", "05"}), 12U);
}

// The runner holds each path against the checker. The larger maps have room for lines of sight to leap.
TEST(ThetaOnCorners, IsLegalAndNearlyShortestAmongCliffs) {
  Random random(5);
  double total = 0;
  double shortest = 0;
  for (int round = 0; round < 40; ++round) {
    World world(random_tiles(random, round < 32 ? 12 : 50), {Terrain::standard});
    const TimingOptions options{.specs = parse_specs(kThetaOnCorners),
                                .endpoints = round % 2 == 0 ? Endpoints::corner : Endpoints::center};
    for (const Row& row : measure(world, random_queries(random, world.grid(), 30), options)) {
      ASSERT_NE(row.status, Status::wrong) << describe_query(row);
      ASSERT_EQ(row.status == Status::ok, row.optimal_length.has_value()) << describe_query(row);
      total += row.length.value_or(0);
      shortest += row.optimal_length.value_or(0);
    }
  }
  EXPECT_GT(shortest, 1000);
  EXPECT_LT(total, 1.005 * shortest);
}

// Corners of the raster lie on the slanted walls, at coordinates that the map's lattice cannot hold.
TEST(ThetaOnCorners, StaysOutOfWallsThatARasterTouches) {
  for (const double cell_size : {1.0, 0.1, 1.0 / 3, 1.0 / 7}) {
    World world = world_from("POLYGON ((0 0, 12 0, 12 12, 0 12), (6 2, 8 6, 6 10, 3 7, 3 4))", cell_size);
    for (const std::string& spec : kThetaOnCorners) {
      for (int i = 0; i < 12; ++i) {
        const double along = i + 0.3;
        EXPECT_EQ(solve(world, spec, {0.5, along}, {11.5, 12 - along}).status, Status::ok) << cell_size << " " << i;
        EXPECT_EQ(solve(world, spec, {along, 0.5}, {along, 11.5}).status, Status::ok) << cell_size << " " << i;
      }
    }
  }
}

}  // namespace
}  // namespace navbench
