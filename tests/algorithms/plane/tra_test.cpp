#include "algorithms/plane/tra/paper_bounds.hpp"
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

// In hundredths: the straight line from start to goal enters the flat triangle (0, 0) (10, 0) (5, 0.5) by its long
// edge, which ends near the goal, and leaves it by an edge that is far from the goal.
class FlatTriangle : public testing::Test {
 protected:
  static Mesh make_mesh() {
    IdVector<EdgeId, Mesh::HalfEdge> edges;
    for (const std::uint32_t vertex : {0, 3, 1, 0, 1, 2, 0, 2, 4}) edges.add({VertexId{vertex}});
    return {{{{0, 0}}, {{1000, 0}}, {{500, 50}}, {{500, -500}}, {{0, 500}}}, edges};
  }

  PaperBounds::Key cross(EdgeId entry) {
    bounds.cross(head, entry);
    const PaperBounds::Key key = bounds.evaluate(head, parent, tree);
    parent = tree.add({head, entry, parent});
    return key;
  }

  static constexpr EdgeId kLongEdge{3};
  static constexpr EdgeId kFarEdge{6};
  Mesh mesh = make_mesh();
  PaperBounds bounds{mesh};
  PaperBounds::Head head;
  ChannelId parent = kRootChannel;
  ChannelTree<PaperBounds::Head> tree;
};

TEST_F(FlatTriangle, TheCorrectedGDoesNotOverestimate) {
  const MeshQuery query{{{30, -5}, TriangleId{0}}, {{1000, 120}}};
  const double shortest = distance(query.start.point, query.goal.point);
  bounds.begin(query);
  const PaperBounds::Key first = cross(kLongEdge);
  EXPECT_DOUBLE_EQ(head.g, 5);
  const PaperBounds::Key second = cross(kFarEdge);
  EXPECT_NEAR(head.g, 7.96, 0.01);
  EXPECT_NEAR(shortest, 978, 0.1);
  EXPECT_EQ(second.f, shortest);

  const double published_g = shortest - first.h;
  EXPECT_NEAR(published_g + second.h, 1363, 0.5);
}

TEST_F(FlatTriangle, ADiscShortensEachEdgeAndPaysForTheAngle) {
  bounds.begin({{{30, -40}, TriangleId{0}}, {{1000, 120}}, 30, 60});
  EXPECT_NEAR(cross(kLongEdge).h, std::hypot(30, 120), 1e-9);
  EXPECT_NEAR(head.g, 40, 1e-9);
  cross(kFarEdge);
  EXPECT_NEAR(head.g, 40 + 30 * std::atan(0.1), 1e-9);
}

TEST_F(FlatTriangle, NoChannelReturnsToItself) {
  bounds.begin({{{30, -5}, TriangleId{0}}, {{1000, 120}}});
  cross(kLongEdge);
  EXPECT_LT(cross(kFarEdge).f, kInfinity);
  EXPECT_EQ(cross(next(kLongEdge)).f, kInfinity);
}

// The runner holds each path against the checker.
TEST(PaperBounds, ProveTheOptimumOnRandomMaps) {
  Random random(11);
  int solved = 0;
  int proven = 0;
  for (int round = 0; round < 40; ++round) {
    World world(random_tiles(random, 10), {Terrain::standard});
    const TimingOptions options{
        .specs = parse_specs({"ta:bounds=paper:f=inf:nodes=3000,tra:bounds=paper:f=inf:nodes=3000"}),
        .radii = {0, 0.3, 0.6},
        .endpoints = round % 3 == 0 ? Endpoints::corner : Endpoints::center};
    for (const Row& row : measure(world, random_queries(random, world.grid(), 20), options)) {
      ASSERT_EQ(row.status == Status::ok, row.optimal_length.has_value()) << describe_query(row);
      solved += row.status == Status::ok ? 1 : 0;
      if (row.proven != true || row.status != Status::ok) continue;
      ++proven;
      ASSERT_NEAR(row.length.value(), row.optimal_length.value(), 1e-6) << describe_query(row);
    }
  }
  EXPECT_GT(solved, 500);
  EXPECT_GT(proven, 0.9 * solved);
}

TEST(PaperBounds, NeedNoSearchInATreeOrOnARing) {
  World tree(tiles_from({".....", "@@@@.", "....."}), {Terrain::standard});
  World ring(tiles_from({".....", ".@@@.", "....."}), {Terrain::standard});
  for (World* world : {&tree, &ring}) {
    for (const double x : {1, 3}) {
      const Row row = solve(*world, "tra:bounds=paper:f=1", {x, 0}, {x, 2});
      EXPECT_EQ(row.expanded, 0);
      EXPECT_EQ(row.proven, true);
      EXPECT_NEAR(row.first_length.value(), row.optimal_length.value(), 1e-9);
    }
  }
}

TEST(PaperBounds, DoNotPrune) {
  World world(colonnade(30), {Terrain::standard});
  for (const std::string name : {"ta", "tra"}) {
    EXPECT_EQ(solve(world, name + ":f=inf:nodes=20000", {0, 0}, {0, 29}).proven, true);
    const Row row = solve(world, name + ":f=inf:nodes=20000:bounds=paper", {0, 0}, {0, 29});
    EXPECT_EQ(row.status, Status::ok);
    EXPECT_EQ(row.proven, false);
  }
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
