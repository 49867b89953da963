

#include "algorithms/plane/tra/reduction.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

TEST(Tra, TreesAndRingsNeedNoSearch) {
  World tree(tiles_from({".....", "@@@@.", "....."}), {Terrain::standard});
  World ring(tiles_from({".....", ".@@@.", "....."}), {Terrain::standard});
  for (World* world : {&tree, &ring}) {
    const Row row = solve(*world, "tra", {1, 0}, {1, 2});
    EXPECT_EQ(row.expanded, 0);
    EXPECT_EQ(row.proven, true);
  }
}

TEST(Tra, TiedChannelsDoNotMultiply) {
  World world(colonnade(60), {Terrain::standard});
  for (const std::string spec : {"ta:f=inf", "tra:f=inf", "polyanya"}) {
    const Row row = solve(world, spec, {0, 0}, {0, 59});
    EXPECT_EQ(row.status, Status::ok) << spec;
    EXPECT_EQ(row.proven, true) << spec;
  }
}

TEST(Tra, ACappedSearchKeepsItsBestPath) {
  World world(colonnade(60), {Terrain::standard});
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
  World world(colonnade(60), {Terrain::standard});
  const auto expanded = [&](const std::string& spec) { return solve(world, spec, {0, 0}, {0, 59}).expanded.value(); };
  EXPECT_EQ(expanded("ta:prune=false:f=3"), 3 * expanded("ta:prune=false:f=1"));
}

TEST(Tra, DeferralFindsTheFirstPathSooner) {
  World world(colonnade(30), {Terrain::standard});
  const auto expanded = [&](const std::string& spec) { return solve(world, spec, {0, 0}, {0, 29}).expanded.value(); };
  EXPECT_LT(10 * expanded("ta:f=1:prune=false"), expanded("ta:f=1:prune=false:defer=false:nodes=100000"));
}

TEST(Discs, ArcsAreCountedAndDrawn) {
  World world(tiles_from({"..", "@."}), {Terrain::standard});
  const Row row = solve(world, "tra", {0, 0}, {1, 1}, 0.5);
  EXPECT_NEAR(row.length.value(), 1 + std::acos(-1) / 4, 1e-9);
  EXPECT_EQ(row.waypoints, 3);
  EXPECT_GE(std::ranges::count(row.path, ','), 90 / 5 + 2);
  EXPECT_EQ(solve(world, "tra", {0, 0}, {0, 0}, 0.5).path, "LINESTRING (0.5 0.5, 0.5 0.5)");
}

TEST(Reduction, HasTwoJunctionsForEachHoleButOne) {
  const auto reduce = [](const std::vector<std::string>& rows) {
    World world(tiles_from(rows), {Terrain::standard});
    return counts_of(world.index<Reduction>().size());
  };
  EXPECT_EQ(reduce({"...@", ".@@@", "...."})["degree_2"], 0U);
  EXPECT_EQ(reduce({"...", ".@.", "..."})["degree_3"], 0U);
  EXPECT_EQ(reduce({"...", ".@.", "..."})["corridors"], 1U);
  EXPECT_EQ(reduce({".........", ".@..@..@.", ".........", "....@....", "........."})["degree_3"], 6U);
}

}  // namespace
}  // namespace navbench
