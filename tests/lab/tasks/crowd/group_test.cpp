#include <numbers>

#include "io/maps/costs_file.hpp"
#include "io/maps/from_memory.hpp"
#include "io/maps/map_source.hpp"
#include "io/text/text_file.hpp"
#include "lab/tasks/crowd/contact_counter.hpp"
#include "lab/tasks/crowd/group_simulation.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

SceneOutcome march(World& world, const Scene& scene) {
  engine::Map map(world);
  return simulate_scene(map, scene);
}

SceneOutcome march(const TileMap& tiles, const Scene& scene) {
  engine::Map map({}, {tiles});
  return simulate_scene(map, scene);
}

void expect_clean_arrival(const SceneOutcome& result, const Scene& scene) {
  EXPECT_EQ(result.contacts.with_walls, 0U);
  EXPECT_LE(result.contacts.deepest_overlap, 0.2);
  for (std::size_t i = 0; i < scene.groups.size(); ++i) {
    const GroupOrders& orders = scene.groups[i];
    EXPECT_EQ(result.groups[i].arrival_times.size(), orders.agents) << "group " << i;
    EXPECT_LE(result.groups[i].goal_area,
              4 * std::numbers::pi * orders.radius * orders.radius * static_cast<double>(orders.agents));
  }
}

double last_arrival(const SceneOutcome& result) { return std::ranges::max(result.groups.front().arrival_times); }

// Of the group, over that of one of its units alone.
double slowdown(World& world, GroupOrders orders) {
  const SceneOutcome together = march(world, {{orders}});
  expect_clean_arrival(together, {{orders}});
  orders.agents = 1;
  return last_arrival(together) / last_arrival(march(world, {{orders}}));
}

// How many units are on this side of y when they first pass x.
std::size_t count_passing_above(const GroupOutcome& group, Point gate) {
  std::size_t count = 0;
  for (std::size_t unit = 0; unit < group.frames.front().size(); ++unit) {
    const auto frame = std::ranges::find_if(group.frames, [&](const auto& places) { return places[unit].x > gate.x; });
    count += frame != group.frames.end() && (*frame)[unit].y < gate.y ? 1 : 0;
  }
  return count;
}

TEST(Group, CrossesTheBundledMapsUnderEveryPlan) {
  for (const auto& [name, start, goal] : {std::tuple("dungeon.map", Point{65, 25}, Point{146, 52}),
                                          std::tuple("forest_cliffs.map", Point{218, 71}, Point{197, 150})}) {
    engine::Map map(MapSource{kSourceDir / "maps" / name});
    Scene scene{{{start, goal, 40, 0.45}}};
    const auto costs_under = [&](GroupPlan plan) {
      scene.plan = plan;
      const SceneOutcome result = simulate_scene(map, scene);
      expect_clean_arrival(result, scene);
      return result.costs;
    };
    const std::size_t searches_of_each = costs_under(GroupPlan::each).searches;
    EXPECT_GE(searches_of_each, 40U);
    EXPECT_LE(10 * costs_under(GroupPlan::shared).searches, searches_of_each);
    EXPECT_EQ(costs_under(GroupPlan::field).searches, 0U);
  }
}

TEST(Group, PassesADoorOfItsOwnWidth) {
  World world = world_from("POLYGON ((0 0, 30 0, 30 12, 0 12), (14 0, 15 0, 15 5, 14 5), (14 6, 15 6, 15 12, 14 12))");
  const Point goal{25, 6};
  for (const GroupPlan plan : {GroupPlan::shared, GroupPlan::each, GroupPlan::field}) {
    const Scene scene{.groups = {{{5, 6}, goal, 15, 0.5}}, .plan = plan};
    const SceneOutcome result = march(world, scene);
    expect_clean_arrival(result, scene);
    for (const Point end : result.groups[0].frames.back()) EXPECT_GT(end.x, 15);
  }
  const auto error_of = [&](const Scene& scene) { return error_from([&] { march(world, scene); }); };
  EXPECT_TRUE(mentions(error_of({{{{5, 6}, goal, 15, 0.51}}}), "no path"));
  EXPECT_TRUE(mentions(error_of({.groups = {{{5, 6}, goal}}, .spec = "hub"}), "moves discs"));
  EXPECT_TRUE(mentions(error_of({{{{5, 6}, goal, 900, 0.5}}}), "units fit"));
  EXPECT_TRUE(mentions(error_of({{{{14.5, 2}, goal, 9, 0.5}}}), "does not fit at the start"));
}

TEST(Group, TheSeedDecidesTheRun) {
  const auto frames = [&](std::uint64_t seed) {
    return march(TileMap(30, 30, Ground::land), {.groups = {{{5, 5}, Point{20, 20}, 12}}, .seed = seed})
        .groups[0]
        .frames;
  };
  EXPECT_TRUE(frames(1) == frames(1));
  EXPECT_FALSE(frames(1) == frames(2));
}

TEST(Group, KeepsItsFormationOnOpenGroundAndOnAShortMove) {
  World world = world_from("POLYGON ((0 0, 100 0, 100 60, 0 60))");
  EXPECT_LE(slowdown(world, {{20, 30}, Point{80, 30}, 80}), 1.25);
  EXPECT_LE(slowdown(world, {{20, 30}, Point{26, 30}, 80}), 3);
}

TEST(Group, WeighsAGatesWidthAgainstTheDetour) {
  World world = world_from(
      "POLYGON ((0 0, 100 0, 100 60, 0 60), (49 0, 51 0, 51 19, 49 19), (49 21, 51 21, 51 32, 49 32), (49 48, 51 48, "
      "51 60, 49 60))");
  const auto through_the_narrow_gate = [&](std::size_t agents) {
    return count_passing_above(march(world, {{{{20, 20}, Point{80, 20}, agents}}}).groups[0], {50, 26});
  };
  EXPECT_EQ(through_the_narrow_gate(1), 1U);
  EXPECT_LT(through_the_narrow_gate(120), 60U);
}

TEST(Group, TheRearOfAnArmyWaitsInsteadOfQueueing) {
  World world =
      world_from("POLYGON ((0 0, 90 0, 90 40, 0 40), (44 0, 45 0, 45 19, 44 19), (44 21, 45 21, 45 40, 44 40))");
  const Scene scene{.groups = {{{20, 20}, Point{70, 20}, 420}}, .max_steps = 32};
  const auto frames = march(world, scene).groups[0].frames;
  int waiting = 0;
  for (std::size_t unit = 0; unit < 420; ++unit) waiting += frames.front()[unit] == frames.back()[unit] ? 1 : 0;
  EXPECT_GT(waiting, 40);
  EXPECT_LE(waiting, 120);
}

// Those behind the spur cannot see the lanes along its other side.
TEST(Group, NobodyLosesTheWayAtAHairpin) {
  World world = world_from("POLYGON ((0 0, 60 0, 60 50, 0 50), (20 20, 60 20, 60 21, 21 21, 21 30, 20 30))");
  const Scene scene{.groups = {{{18, 29}, Point{45, 10}, 300}}};
  const SceneOutcome result = march(world, scene);
  expect_clean_arrival(result, scene);
  EXPECT_EQ(result.costs.searches, 1U);
  EXPECT_LT(last_arrival(result), 90);
}

TEST(Group, GroupsOfMixedSizesAndSpeedsPassEachOther) {
  World corridor = world_from("POLYGON ((0 0, 60 0, 60 8, 0 8))");
  const Scene head_on{{{{10, 4}, Point{50, 4}, 30, 0.4}, {{50, 4}, Point{10, 4}, 30, 0.25, 3}}};
  expect_clean_arrival(march(corridor, head_on), head_on);

  World junction =
      world_from("POLYGON ((0 26, 26 26, 26 0, 34 0, 34 26, 60 26, 60 34, 34 34, 34 60, 26 60, 26 34, 0 34))");
  const Scene crossing{{{{8, 30}, Point{52, 30}, 25, 0.4},
                        {{52, 30}, Point{8, 30}, 25, 0.3},
                        {{30, 8}, Point{30, 52}, 25, 0.5},
                        {{30, 52}, Point{30, 8}, 25, 0.35}}};
  expect_clean_arrival(march(junction, crossing), crossing);
}

TEST(Group, IdleUnitsMakeWay) {
  World corridor = world_from("POLYGON ((0 0, 60 0, 60 6, 0 6))");
  const Scene scene{{{{8, 3}, Point{52, 3}, 12}, {{30, 3}, std::nullopt, 24}}};
  const SceneOutcome result = march(corridor, scene);
  expect_clean_arrival(result, scene);
  for (const Point end : result.groups[1].frames.back()) EXPECT_NEAR(end.x, 30, 8);
}

TEST(Group, AGroupAtRestLeavesAWindingPassageAndGoesBack) {
  TileMap tiles(50, 20);
  const auto clear = [&](Cell least, Cell most) {
    CellBox{least, most}.for_each([&](Cell cell) { tiles.at(cell.x, cell.y).ground = Ground::land; });
  };
  clear({0, 0}, {14, 20});
  clear({14, 1}, {28, 3});
  clear({26, 1}, {28, 6});
  clear({16, 4}, {28, 6});
  clear({16, 4}, {18, 9});
  clear({16, 7}, {30, 9});
  clear({30, 0}, {50, 20});
  for (const GroupPlan plan : {GroupPlan::shared, GroupPlan::each, GroupPlan::field}) {
    const Scene scene{.groups = {{{7, 10}, Point{44, 15}, 8, 0.45}, {{22, 4}, std::nullopt, 40, 0.45}}, .plan = plan};
    const SceneOutcome result = march(tiles, scene);
    expect_clean_arrival(result, scene);
    const auto is_in_passage = [](Point end) { return end.x > 13 && end.x < 31; };
    EXPECT_TRUE(std::ranges::all_of(result.groups[1].frames.back(), is_in_passage));
  }
}

TEST(Group, OneColumnWaitsForAnotherToCross) {
  World world = world_from("POLYGON ((0 0, 60 0, 60 60, 0 60))");
  const Scene scene{{{{8, 30}, Point{52, 30}, 60}, {{30, 8}, Point{30, 52}, 60}}};
  const SceneOutcome result = march(world, scene);
  expect_clean_arrival(result, scene);
  for (const std::vector<Point>& frame : result.groups[0].frames) {
    for (const Point place : frame) ASSERT_NEAR(place.y, 30, 6);
  }
}

TEST(Group, SingleUnitsShareAGoal) {
  const Scene scene{{{{3, 3}, Point{10, 10}, 1, 0.45}, {{17, 3}, Point{10, 10}, 1}}};
  const SceneOutcome result = march(TileMap(20, 20, Ground::land), scene);
  for (const GroupOutcome& group : result.groups) EXPECT_EQ(group.arrival_times.size(), 1U);
}

TEST(Group, FollowsChangesOfTheMap) {
  const TileMap open(60, 30, Ground::land);
  for (const GroupPlan plan : {GroupPlan::shared, GroupPlan::each, GroupPlan::field}) {
    Scene scene{.groups = {{{8, 22}, Point{52, 22}, 20}}, .changes = {{3, {{30, 8}, {32, 30}}}}, .plan = plan};
    const SceneOutcome round_the_wall = march(open, scene);
    expect_clean_arrival(round_the_wall, scene);
    EXPECT_EQ(count_passing_above(round_the_wall.groups[0], {31, 8}), 20U);

    scene.changes = {{1, {{30, 0}, {32, 30}}}, {40, {{30, 18}, {32, 26}}, false}};
    const SceneOutcome after_waiting = march(open, scene);
    expect_clean_arrival(after_waiting, scene);
    EXPECT_GT(std::ranges::min(after_waiting.groups[0].arrival_times), 40);
  }
}

TEST(Group, GoesToTheNearestPointOnlyWhenAsked) {
  World world = world_from("POLYGON ((0 0, 30 0, 30 12, 0 12), (20 0, 21 0, 21 12, 20 12))");
  Scene scene{{{{5, 6}, Point{25, 6}, 1}}};
  EXPECT_TRUE(mentions(error_from([&] { march(world, scene); }), "give --nearest"));
  scene.seeks_nearest = true;
  EXPECT_LT(distance(march(world, scene).groups[0].frames.back()[0], {19.6, 6}), 0.5);
}

// A swamp lies across the straight way, and reaches up to this row.
SceneOutcome march_by_swamp(int top, const Scene& scene) {
  std::string letters;
  CellBox{{0, 0}, {60, 40}}.for_each(
      [&](Cell cell) { letters += cell.x >= 20 && cell.x < 40 && cell.y >= top ? 'S' : '.'; });
  const MovementRule rule{.costs = parse_costs(".=2,S=10")};
  engine::Map map({.rule = rule}, {make_tiles(60, 40, letters, rule)});
  return simulate_scene(map, scene);
}

TEST(Group, GoesRoundDearGroundOrIsSlowedByIt) {
  for (const GroupPlan plan : {GroupPlan::shared, GroupPlan::each, GroupPlan::field}) {
    for (const double radius : {0.4, 0.7}) {
      const Scene scene{.groups = {{{8, 30}, Point{52, 30}, 20, radius}}, .plan = plan};
      const SceneOutcome result = march_by_swamp(15, scene);
      expect_clean_arrival(result, scene);
      // The cheapest way costs 120, and the straight one 248. Without lanes, units crowd each other off it at corners.
      EXPECT_LT(result.groups[0].total_cost / 20, plan == GroupPlan::shared ? 150 : 180) << radius;
    }
  }
  Scene alone{{{{8, 30}, Point{52, 30}, 1}}};
  const SceneOutcome through = march_by_swamp(0, alone);
  EXPECT_NEAR(through.groups[0].total_cost, 248, 3);
  EXPECT_NEAR(last_arrival(through), 248 / 2.0 / 1.6, 3);

  alone.changes = {{0, {{25, 0}, {27, 40}}}, {1, {{25, 0}, {27, 40}}, false}};
  EXPECT_NEAR(march_by_swamp(0, alone).groups[0].total_cost, 248, 3);
}

TEST(Group, SaysHowFarItHasCome) {
  engine::Map map({}, {TileMap(60, 20, Ground::land)});
  std::vector<double> shares;
  const SceneOutcome result = simulate_scene(map, {{{{8, 10}, Point{52, 10}, 10}}}, ignore_notice, {},
                                             [&](double share) { shares.push_back(share); });
  EXPECT_FALSE(result.is_cut_short);
  EXPECT_NEAR(shares.at(shares.size() / 2), 0.5, 0.1);
  EXPECT_NEAR(shares.back(), 1, 0.01);
}

TEST(Group, ContactsAreThoseOfAllPairsAndWalls) {
  World world = world_from("POLYGON ((0 0, 30 0, 30 30, 0 30))");
  const WallMap walls(world);
  Random random(2);
  std::vector<Unit> units(60);
  for (Unit& unit : units)
    unit = {.position = {2 + 26 * random.fraction(), 2 + 26 * random.fraction()}, .radius = 1 - random.fraction() / 2};
  ContactCounter counter;
  Contacts expected;
  for (int step = 0; step < 200; ++step) {
    for (Unit& unit : units) {
      if (random.chance(0.5)) continue;
      const auto moved = [&](double at) { return std::clamp(at + random.fraction() - 0.5, 0.1, 29.9); };
      unit.position = {moved(unit.position.x), moved(unit.position.y)};
      const auto [x, y] = unit.position;
      expected.with_walls += std::min({x, y, 30 - x, 30 - y}) < unit.radius ? 1 : 0;
    }
    for (const Unit& unit : units) {
      for (const Unit* other = units.data(); other != &unit; ++other) {
        const double overlap = unit.radius + other->radius - distance(unit.position, other->position);
        expected.overlaps += overlap > 0.2 * std::min(unit.radius, other->radius) ? 1 : 0;
      }
    }
    counter.count(units, walls, world.frame().scale, step == 0);
  }
  EXPECT_EQ(counter.contacts().overlaps, expected.overlaps);
  EXPECT_EQ(counter.contacts().with_walls, expected.with_walls);
}

#ifdef NAVBENCH_HAS_DETOUR
TEST(Group, DetourCrowdRunsTheSameScene) {
  const TileMap open(60, 30, Ground::land);
  Scene scene{.groups = {{{8, 22}, Point{52, 22}, 10}}, .changes = {{3, {{30, 8}, {32, 30}}}}};
  const SceneOutcome own = march(open, scene);
  scene.steering = SteeringKind::detour;
  const SceneOutcome theirs = march(open, scene);
  EXPECT_TRUE(theirs.groups[0].frames.front() == own.groups[0].frames.front());
  EXPECT_EQ(theirs.groups[0].arrival_times.size(), 10U);
  EXPECT_EQ(count_passing_above(theirs.groups[0], {31, 8}), 10U);
}

TEST(Group, DetourCrowdIsGivenTimeForALongWay) {
  World world = world_from("POLYGON ((0 0, 150 0, 150 8, 0 8))");
  const Scene scene{.groups = {{{4, 4}, Point{146, 4}, 1}}, .steering = SteeringKind::detour};
  EXPECT_EQ(march(world, scene).groups[0].arrival_times.size(), 1U);
}
#endif

using GroupCommand = ProgramTest;

TEST_F(GroupCommand, ReportsAndAnimates) {
  write("room.wkt", "POLYGON ((0 0, 30 0, 30 12, 0 12))");
  const Result result = shell(
      "navbench group room.wkt --from 5,6 --to 25,6 --agents 7 --steps 20 -o g.json -o g.csv --svg g.svg && "
      "python3 -c 'import xml.dom.minidom as x; "
      "print(len(x.parse(\"g.svg\").getElementsByTagName(\"animateTransform\")))'");
  EXPECT_TRUE(result.out.ends_with("\n7\n")) << result.out << result.err;
  EXPECT_EQ(std::ranges::count(result.out, '\n'), 6) << "two tables of two lines, and the count:\n" << result.out;
  EXPECT_EQ(Json::parse(read_bytes(file("g.json")))[0]["stuck"], 0);
  EXPECT_EQ(Json::parse(read_bytes(file("g.json")))[0]["unfinished"], 7);
  EXPECT_TRUE(mentions(result.err, "raise --steps"));
  EXPECT_TRUE(mentions(read_bytes(file("g.csv")), "shared,tra,7,0.4,1,1,"));
}

TEST_F(GroupCommand, NamesTheLineOfAFaultInAFileOfGroups) {
  write("room.wkt", "POLYGON ((0 0, 30 0, 30 12, 0 12))");
  for (const auto& [second_group, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"from": [20, 6], "agnts": 3})", "agents"},
           {R"({"from": [20, 6, 1]})", "from takes [x, y]"},
           {R"({"from": [20, 6], "agents": 3, "Agents": 4})", "twice"},
           {R"({"to": [20, 6]})", "needs \"from\""},
           {R"({"from": [50, 6]})", "does not fit at the start"},
           {R"({"from": [20, 6], "radius": 0.01})", "a tenth of the largest"}}) {
    write("g.json", "{\"groups\": [\n{\"from\": [5, 6], \"to\": [25, 6], \"agents\": 3},\n" + second_group + "\n]}");
    const Result result = shell("navbench group room.wkt --groups g.json");
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_TRUE(mentions(result.err, "g.json:3: "));
    EXPECT_TRUE(mentions(result.err, cause));
  }
}

}  // namespace
}  // namespace navbench
