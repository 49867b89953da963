#include "algorithms/grid/cpd/path_database.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

void expect_all_proven(World& world, const std::vector<Row>& queries) {
  for (const Row& row : measure(world, queries, {.specs = {Spec("cpd")}})) {
    ASSERT_NE(row.status, Status::wrong) << describe_query(row);
    ASSERT_EQ(row.proven == true, row.optimal_cost.has_value()) << describe_query(row);
  }
}

TEST(Cpd, CrossesOpenGroundInTwoLookUps) {
  World world(TileMap(30, 30, Ground::land), {});
  EXPECT_EQ(solve(world, "cpd", {0, 0}, {29, 11}).expanded, 2);
  EXPECT_EQ(counts_of(world.index<PathDatabase>(std::size_t{1024}, std::size_t{0}).size()).at("runs"), 30 * 30);
}

TEST(Cpd, FollowsLegsLongerThanARunCanHold) {
  TileMap tiles(600, 3, Ground::land);
  for (int x = 0; x < 599; ++x) tiles.at(x, 1).ground = Ground::out_of_bounds;
  World world(tiles, {});
  EXPECT_EQ(solve(world, "cpd", {0, 0}, {0, 2}).path, "LINESTRING (0.5 0.5, 599.5 0.5, 599.5 2.5, 0.5 2.5)");
}

TEST(Cpd, IsOptimalOnHexagons) {
  Random random(6);
  for (int round = 0; round < 10; ++round) {
    World world(random_tiles(random, 25), {.moves = MoveSet::six, .diagonal_cost = 1});
    expect_all_proven(world, random_queries(random, world.grid(), 30));
  }
}

TEST(Cpd, AddsCostsExactlyOrRefuses) {
  const auto world_with = [](double dearest) {
    TileMap tiles(8, 8, Ground::land);
    CellBox{{0, 0}, {8, 8}}.for_each([&](Cell cell) { tiles.set_cost(cell, cell.x == 4 ? dearest : 1e-15); });
    return World(tiles, {.costs = TerrainCosts::values()});
  };
  // In doubles, the steps beyond the dear column would add nothing, and all would tie.
  Random random(1);
  World wide = world_with(1e3);
  expect_all_proven(wide, random_queries(random, wide.grid(), 50));
  World too_wide = world_with(1e15);
  EXPECT_TRUE(mentions(solve(too_wide, "cpd", {0, 0}, {7, 7}).note, "the costs differ too much"));
}

TEST(Cpd, ADatabaseOverBudgetIsUnsupported) {
  World world(TileMap(120, 120, Ground::land), {});
  const Row row = solve(world, "cpd:memory=1", {0, 0}, {0, 59});
  EXPECT_EQ(row.status, Status::unsupported);
  EXPECT_TRUE(mentions(row.note, "raise the parameter memory"));
}

// Its build starts a std::thread for each 256 rows, as far as it may.
TEST(Cpd, ThreadsChangeNothing) {
  World world(colonnade(36), {});
  const auto saved = [&](std::size_t threads) {
    IndexWriter writer;
    world.index<PathDatabase>(std::size_t{64}, threads).save(writer);
    return writer.bytes();
  };
  EXPECT_TRUE(saved(1) == saved(3));
}

TEST(Cpd, ThreadsEndWhenTheBuildIsGivenUp) {
  World world(TileMap(200, 200, Ground::land), {});
  world.set_monitor({.check_budget = [] { throw Unsupported("too slow"); }});
  EXPECT_THROW(Spec("cpd:threads=3").make_planner(world, 0), Unsupported);
  std::stop_source stop;
  stop.request_stop();
  world.set_monitor({stop.get_token()});
  EXPECT_THROW(Spec("cpd:threads=3").make_planner(world, 0), Interrupted);
}

}  // namespace
}  // namespace navbench
