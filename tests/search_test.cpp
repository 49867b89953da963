// What is particular to one algorithm. conformance_test.cpp has what they all share.

#include "support.hpp"

namespace navbench {
namespace {

// Pillars in ranks and files, before a wall that forces a detour: very many channels, most of them tied.
TileMap colonnade(int side) {
  TileMap tiles(side, side, Ground::land);
  for (int y = 2; y < side - 6; y += 3) {
    for (int x = 2; x < side - 2; x += 3) tiles.at(x, y).ground = Ground::out_of_bounds;
  }
  for (int x = 0; x < side - 2; ++x) tiles.at(x, side - 3).ground = Ground::out_of_bounds;
  return tiles;
}

TEST(Tra, TreesAndRingsNeedNoSearch) {
  World tree(tiles_from({".....", "@@@@.", "....."}), Terrain::standard);
  World ring(tiles_from({".....", ".@@@.", "....."}), Terrain::standard);
  for (World* world : {&tree, &ring}) {
    const Row row = solve(*world, "tra", {1, 0}, {1, 2});
    EXPECT_EQ(row.expanded, 0);
    EXPECT_EQ(row.proven, true);
  }
}

TEST(Tra, TiedChannelsDoNotMultiply) {
  World world(colonnade(60), Terrain::standard);
  for (const std::string spec : {"ta:f=inf", "tra:f=inf", "polyanya"}) {
    const Row row = solve(world, spec, {0, 0}, {0, 59});
    EXPECT_EQ(row.status, Status::ok) << spec;
    EXPECT_EQ(row.proven, true) << spec;
  }
}

TEST(Tra, ACappedSearchKeepsItsBestPath) {
  World world(colonnade(60), Terrain::standard);
  for (const std::string cap : {"nodes=5000", "memory=0.5"}) {
    const Row row = solve(world, "tra:f=inf:prune=false:" + cap, {0, 0}, {0, 59});
    EXPECT_EQ(row.status, Status::ok);
    EXPECT_EQ(row.proven, false);
    EXPECT_LE(row.length, row.first_length.value() + 1e-9);
    EXPECT_TRUE(row.generated == 5000 || row.generated == 5001 || row.memory_bytes.value() / 10'000 == 50) << cap;
  }
  EXPECT_EQ(solve(world, "ta:nodes=5", {0, 0}, {0, 59}).status, Status::limit);
}

TEST(Tra, EffortGrowsWithF) {
  World world(colonnade(60), Terrain::standard);
  const auto expanded = [&](const std::string& spec) { return solve(world, spec, {0, 0}, {0, 59}).expanded.value(); };
  EXPECT_EQ(expanded("ta:prune=false:f=3"), 3 * expanded("ta:prune=false:f=1"));
}

TEST(Tra, DeferralFindsTheFirstPathSooner) {
  World world(colonnade(30), Terrain::standard);
  const auto expanded = [&](const std::string& spec) { return solve(world, spec, {0, 0}, {0, 29}).expanded.value(); };
  EXPECT_LT(10 * expanded("ta:f=1:prune=false"), expanded("ta:f=1:prune=false:defer=false:nodes=100000"));
}

TEST(AStar, ProvesOnlyWithAnAdmissibleHeuristic) {
  World world(colonnade(30), Terrain::standard);
  EXPECT_EQ(solve(world, "astar:h=euclidean", {0, 0}, {0, 29}).proven, true);
  EXPECT_EQ(solve(world, "astar:h=manhattan", {0, 0}, {0, 29}).proven, false);
  EXPECT_EQ(solve(world, "astar:w=1.01", {0, 0}, {0, 29}).proven, false);
}

TEST(AStar, CrossesOpenGroundWithoutAWastedExpansion) {
  World world(TileMap(100, 100, Ground::land), Terrain::standard);
  EXPECT_EQ(solve(world, "astar", {0, 0}, {99, 40}).expanded, 99);
}

TEST(AStar, OutlivesItsAgeCounter) {
  World world(tiles_from({"...", ".@.", "..."}), Terrain::standard);
  const auto planner = Spec("astar").make_planner(world, 0);
  Answer answer;
  for (int query = 0; query < 70'000; ++query) {
    answer.clear();
    ASSERT_EQ(planner->find_path({{0.5, 0.5}, {2.5, 2.5}}, Stopwatch(), answer), Status::ok);
    ASSERT_EQ(path_length(answer.path), 4);
  }
}

TEST(Pra, PartialRefinementReportsItsFirstPiece) {
  World world(colonnade(60), Terrain::standard);
  EXPECT_TRUE(solve(world, "pra:k=4", {0, 0}, {0, 59}).first_time_ns);
  EXPECT_FALSE(solve(world, "pra", {0, 0}, {0, 59}).first_time_ns);
}

TEST(Hub, AnIndexOverBudgetIsUnsupported) {
  World world(colonnade(60), Terrain::standard);
  const Row row = solve(world, "hub:memory=1", {0, 0}, {0, 59});
  EXPECT_EQ(row.status, Status::unsupported);
  EXPECT_TRUE(mentions(row.note, "raise the parameter memory"));
}

TEST(Discs, ArcsAreCountedAndDrawn) {
  World world(tiles_from({"..", "@."}), Terrain::standard);
  const Row row = solve(world, "tra", {0, 0}, {1, 1}, 0.5);
  EXPECT_NEAR(row.length.value(), 1 + std::acos(-1) / 4, 1e-9);
  EXPECT_EQ(row.waypoints, 3);
  EXPECT_GE(std::ranges::count(row.path, ','), 90 / 5 + 2);
  EXPECT_EQ(solve(world, "tra", {0, 0}, {0, 0}, 0.5).path, "LINESTRING (0.5 0.5, 0.5 0.5)");
}

}  // namespace
}  // namespace navbench
