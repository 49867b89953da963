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

}  // namespace
}  // namespace navbench
