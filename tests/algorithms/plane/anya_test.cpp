#include <cmath>

#include "support/support.hpp"

namespace navbench {
namespace {

TEST(Anya, RunsAlongARowAndTurnsBack) {
  World world(tiles_from({".....", ".@@@.", ".@@@.", ".@.@.", "....."}), {Terrain::standard});
  EXPECT_EQ(solve(world, "anya", {0, 1}, {4, 1}).path, "LINESTRING (0.5 1.5, 1 1, 4 1, 4.5 1.5)");
  EXPECT_EQ(solve(world, "anya", {0, 2}, {2, 3}).path, "LINESTRING (0.5 2.5, 1 4, 2 4, 2.5 3.5)");
  EXPECT_EQ(solve(world, "anya", {0, 1}, {0, 1}).length, 0);
}

TEST(Anya, GoesRoundAPinch) {
  World world(tiles_from({"....", ".@..", "..@.", "...."}), {Terrain::standard});
  EXPECT_NEAR(solve(world, "anya", {2, 1}, {1, 2}).length.value(), 2 + std::sqrt(2), 1e-9);
}

// The judge holds each proven path against Polyanya's. The larger maps are wider than a word of the bitmaps.
TEST(Anya, IsOptimalAmongCliffs) {
  Random random(3);
  int solved = 0;
  for (int round = 0; round < 80; ++round) {
    World world(random_tiles(random, round < 76 ? 20 : 150), {Terrain::standard});
    const TimingOptions options{.specs = {Spec("anya")},
                                .endpoints = round % 2 == 0 ? Endpoints::corner : Endpoints::center};
    for (const Row& row : measure(world, random_queries(random, world.grid(), 30), options)) {
      ASSERT_NE(row.status, Status::wrong) << round << describe_query(row);
      solved += row.proven == true && row.optimal_length ? 1 : 0;
    }
  }
  EXPECT_GT(solved, 1000);
}

TEST(Anya, FollowsEditsInPlace) {
  Random random(4);
  const TimingOptions options{.specs = {Spec("anya")}};
  EditedMaps edited(TileMap(70, 12, Ground::land), {}, options);
  for (int edit = 0; edit < 40; ++edit) {
    const TileMap patch(random.between(1, 4), random.between(1, 4),
                        edit % 3 == 2 ? Ground::land : Ground::out_of_bounds);
    edited.edit({random.between(0, 70 - patch.width()), random.between(0, 12 - patch.height())}, patch);
    for (const Row& row : edited.measure(random_queries(random, GridMap(edited.tiles(), {}), 10)))
      ASSERT_EQ(row.status == Status::ok, row.optimal_length.has_value()) << edit << describe_query(row);
  }
}

}  // namespace
}  // namespace navbench
