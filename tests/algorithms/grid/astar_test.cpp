#include <fmt/format.h>

#include "support/support.hpp"

namespace navbench {
namespace {

TEST(AStar, ProvesOnlyWithAnAdmissibleHeuristic) {
  World world(colonnade(30), {Terrain::standard});
  EXPECT_EQ(solve(world, "astar:h=euclidean", {0, 0}, {0, 29}).proven, true);
  EXPECT_EQ(solve(world, "astar:h=manhattan", {0, 0}, {0, 29}).proven, false);
  EXPECT_EQ(solve(world, "astar:w=1.01", {0, 0}, {0, 29}).proven, false);
}

TEST(AStar, CrossesOpenGroundWithoutAWastedExpansion) {
  World world(TileMap(100, 100, Ground::land), {Terrain::standard});
  EXPECT_EQ(solve(world, "astar", {0, 0}, {99, 40}).expanded, 99);
}

TEST(AStar, OutlivesItsAgeCounter) {
  World world(tiles_from({"...", ".@.", "..."}), {Terrain::standard});
  const auto planner = Spec("astar").make_planner(world, 0);
  Answer answer;
  for (int query = 0; query < 70'000; ++query) {
    answer.clear();
    ASSERT_EQ(planner->find_path({{0.5, 0.5}, {2.5, 2.5}}, SearchClock(), answer), Status::ok);
    ASSERT_EQ(path_length(answer.path), 4);
  }
}

TEST(AStar, TiesDecideHowMuchOpenGroundIsExpanded) {
  World world(TileMap(100, 100, Ground::land), {});
  for (const std::string queue : {"buckets", "heap"}) {
    const auto expanded = [&](const std::string& ties) {
      return solve(world, fmt::format("astar:queue={}:ties={}", queue, ties), {0, 0}, {99, 40}).expanded;
    };
    EXPECT_EQ(expanded("high-g"), 99);
    // Every cell of the parallelogram of shortest paths but the goal.
    EXPECT_EQ(expanded("low-g"), 41 * 60 - 1);
  }
}

TEST(AStar, AWeightKeepsItsBoundAndReopeningShortensPaths) {
  Random random(2);
  std::array<double, 2> lengths{};
  std::array<std::int64_t, 2> expansions{};
  for (int round = 0; round < 10; ++round) {
    World world(random_tiles(random, 60), {});
    const auto rows = measure(world, random_queries(random, world.grid(), 40),
                              {.specs = parse_specs({"astar:w=2,astar:w=2:reopen=true"})});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i].status != Status::ok) continue;
      ASSERT_LE(rows[i].length, 2 * rows[i].optimal_length.value() + 1e-9);
      lengths[i % 2] += rows[i].length.value();
      expansions[i % 2] += rows[i].expanded.value();
    }
  }
  EXPECT_LT(lengths[1], lengths[0]);
  EXPECT_GT(expansions[1], expansions[0]);
}

}  // namespace
}  // namespace navbench
