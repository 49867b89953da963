#include <numbers>

#include "crowd/group_simulation.hpp"
#include "io/maps/map_source.hpp"
#include "io/text/text_file.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

void expect_clean_arrival(const GroupOutcome& result, const GroupOrders& orders) {
  EXPECT_EQ(result.arrival_times.size(), orders.agents);
  EXPECT_EQ(result.wall_overlaps, 0U);
  EXPECT_LE(result.deepest_overlap, 0.2);
  EXPECT_LE(result.goal_area,
            4 * std::numbers::pi * orders.radius * orders.radius * static_cast<double>(orders.agents));
}

TEST(Group, CrossesTheBundledMapsUnderBothPlans) {
  for (const auto& [name, start, goal] : {std::tuple("dungeon.map", Point{65, 25}, Point{146, 52}),
                                          std::tuple("forest_cliffs.map", Point{218, 71}, Point{197, 150})}) {
    World world = MapSource{kSourceDir / "maps" / name}.load();
    GroupOrders orders{start, goal, 40, 0.45};
    const GroupOutcome shared = simulate_group(world, orders);
    expect_clean_arrival(shared, orders);
    orders.plan = GroupPlan::each;
    const GroupOutcome each = simulate_group(world, orders);
    expect_clean_arrival(each, orders);
    EXPECT_GE(each.searches, orders.agents);
    EXPECT_LE(10 * shared.searches, each.searches);
  }
}

TEST(Group, PassesADoorOfItsOwnWidth) {
  World world = world_from("POLYGON ((0 0, 30 0, 30 12, 0 12), (14 0, 15 0, 15 5, 14 5), (14 6, 15 6, 15 12, 14 12))");
  const GroupOrders orders{{5, 6}, {25, 6}, 15, 0.5};
  const GroupOutcome result = simulate_group(world, orders);
  expect_clean_arrival(result, orders);
  for (const Point end : result.frames.back()) EXPECT_GT(end.x, 15);
  EXPECT_TRUE(mentions(error_from([&] { simulate_group(world, {{5, 6}, {25, 6}, 15, 0.51}); }), "no path"));
  EXPECT_TRUE(mentions(error_from([&] {
                         simulate_group(world, {.start = {5, 6}, .goal = {25, 6}, .spec = "hub"});
                       }),
                       "moves discs"));
  EXPECT_TRUE(mentions(error_from([&] { simulate_group(world, {{5, 6}, {25, 6}, 900, 0.5}); }), "units fit"));
  EXPECT_TRUE(mentions(error_from([&] {
                         simulate_group(world, {{14.5, 2}, {25, 6}, 9, 0.5});
                       }),
                       "does not fit at the start"));
}

TEST(Group, TheSeedDecidesTheRun) {
  World world(TileMap(30, 30, Ground::land), {Terrain::standard});
  const auto frames = [&](std::uint64_t seed) {
    return simulate_group(world, {.start = {5, 5}, .goal = {20, 20}, .agents = 12, .seed = seed}).frames;
  };
  EXPECT_TRUE(frames(1) == frames(1));
  EXPECT_FALSE(frames(1) == frames(2));
}

using GroupCommand = ProgramTest;

TEST_F(GroupCommand, ReportsAndAnimates) {
  write("room.wkt", "POLYGON ((0 0, 30 0, 30 12, 0 12))");
  const Result result = shell(
      "navbench group room.wkt --from 5,6 --to 25,6 --agents 7 --steps 20 -o g.json -o g.csv --svg g.svg && "
      "python3 -c 'import xml.dom.minidom as x; "
      "print(len(x.parse(\"g.svg\").getElementsByTagName(\"animateTransform\")))'");
  EXPECT_TRUE(result.out.ends_with("\n7\n")) << result.out << result.err;
  EXPECT_EQ(Json::parse(read_bytes(file("g.json")))[0]["stuck"], 7);
  EXPECT_TRUE(mentions(read_bytes(file("g.csv")), "shared,tra,7,0.4,1,1,"));
}

}  // namespace
}  // namespace navbench
