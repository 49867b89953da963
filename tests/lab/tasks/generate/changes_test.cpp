#include "lab/tasks/generate/changes.hpp"

#include <fmt/format.h>

#include "io/maps/costs_file.hpp"
#include "io/scenarios/timeline.hpp"
#include "io/text/text_file.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using GeneratedChanges = ProgramTest;

TEST_F(GeneratedChanges, WhatIsNoBuildingIsAsItWas) {
  const MapSource valley{kSourceDir / "maps/valley.map", {.costs = parse_costs(".=1,G=1.5,S=3,T=4,W=wall")}};
  const MapSource hills{kSourceDir / "examples/maps/hills.csv", {.costs = TerrainCosts::values()}};
  const MapSource cliffs{kSourceDir / "maps/forest_cliffs.map"};
  const ChangeRecipe recipe{.kinds = {Change::buildings}, .edits = 30, .queries_per_edit = 1, .side = 4};
  for (const auto& [source, as_patches] : {std::pair(valley, true), {hills, true}, {hills, false}, {cliffs, false}}) {
    const MovementRule& rule = source.rule;
    const MapContent map = source.read();
    const auto [scenario, patches] =
        as_patches ? generate_changes(map.tiles(), rule, recipe, 1) : generate_changes(map, rule, recipe, 1);
    Timeline timeline(scenario, patches, source);
    timeline.skip_to(0);
    int pulled_down = 0;
    while (timeline.edits_left() > 0) pulled_down += rule.can_walk(timeline.step().second.at(0, 0)) ? 1 : 0;
    EXPECT_GT(pulled_down, 3);
    int built_on = 0;
    const TileMap& now = timeline.content().tiles();
    CellBox{{0, 0}, {now.width(), now.height()}}.for_each([&](Cell cell) {
      if (now.at(cell.x, cell.y) == map.tiles().at(cell.x, cell.y) && now.cost(cell) == map.tiles().cost(cell)) return;
      built_on += rule.can_walk(now.at(cell.x, cell.y)) ? 1000 : 1;
    });
    EXPECT_EQ(built_on, 16 * (30 - 2 * pulled_down)) << source.file;
  }
}

TEST_F(GeneratedChanges, RunOnEveryKindOfGrid) {
  for (const auto& [map, options] :
       std::vector<std::pair<std::string, std::string>>{{"level.png", "--blocked dark --costs '#ffffff=1,#80c0ff=3'"},
                                                        {"level.tmx", "--blocked Walls --costs 0=1,solid=true=4"},
                                                        {"level.tmx", "--blocked Walls --bounds 1,1,12,6"},
                                                        {"level.csv", "--blocked 0 --costs 1=1,5=5"},
                                                        {"hills.csv", "--costs values"},
                                                        {"hexagons.tmx", "--blocked Rocks"},
                                                        {"robot.yaml", ""}}) {
    const Result result = shell(fmt::format(
        "navbench generate scenario {0} {1} --changes buildings --edits 9 --per-edit 2 --edit-size 2 -o s.scen && "
        "navbench run s.scen {1} -a astar,alt --repeat 1 --strict --paths --force -o r.csv && "
        "navbench verify r.csv s.scen {1} && navbench render s.scen {1} --query 19 -o s.svg",
        (kSourceDir / "examples/maps" / map).string(), options));
    ASSERT_EQ(result.exit_code, 0) << map << result.err;
    const std::vector<Row> rows = rows_in("r.csv");
    EXPECT_EQ(rows.size(), 40U);
    EXPECT_EQ(std::ranges::count(rows, Status::invalid_endpoint, &Row::status), 0) << map;
  }
}

TEST_F(GeneratedChanges, ADiscCanTravelEveryQuery) {
  const Result result = shell(
      "navbench generate map --kind forest --size 64x64 -o f.map && "
      "navbench generate scenario f.map --changes buildings,doors --edits 12 --edit-size 4 --radius 1.2 -o f.scen && "
      "navbench run f.scen -a jps --radius 0,1.2 --repeat 1 --strict -o r.csv");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(std::ranges::count(rows_in("r.csv"), Status::ok, &Row::status), 2 * 65);
  EXPECT_TRUE(
      mentions(shell("navbench generate scenario f.map --changes doors --radius 40 -o g.scen").err, "--radius"));
}

TEST_F(GeneratedChanges, AScenarioMayStartAsAMapAndNameItsGround) {
  write("a.ppm", "P3 3 1 255  255 255 255  0 0 255  255 255 255\n");
  write("a.patch", "type patch\npatches 1\npatch 0\nheight 1\nwidth 1\nmap\nr\n");
  const std::string header = "version 2\nmap a.ppm\npatch a.patch\ncommands\n";
  std::string text = header;
  for (const char* edit : {"F 0 1 0 1 1 wall", "F 0 1 0 1 1 #ffffff", "F 0 0 0 3 1 original", "P 0 0 1 0"})
    text += fmt::format("{}\nQ 0 0 0 2 0\n", edit);
  write("a.scen", text);
  const std::string run = "navbench run a.scen --costs '#ffffff=1,#0000ff=3,r=0.5' -a astar --repeat 1 -o r.csv";
  ASSERT_EQ(shell(run).exit_code, 0);
  std::vector<double> costs;
  for (const Row& row : rows_in("r.csv")) costs.push_back(row.cost.value_or(-1));
  EXPECT_EQ(costs, (std::vector{-1.0, 2.0, 4.0, 1.5}));
  for (const auto& [edit, cause] : std::map<std::string, std::string>{{"F 0 1 0 3 1 wall", "outside the 3x1 map"},
                                                                      {"F 0 1 0 0 1 wall", "1 or more"},
                                                                      {"F 0 1 0 1 1", "expected 7 fields"},
                                                                      {"F 0 1 0 1 1 #00ff00", "no meaning"}}) {
    write("a.scen", header + edit + "\n");
    const Result result = shell(run);
    EXPECT_TRUE(mentions(result.err, "a.scen:5: "));
    EXPECT_TRUE(mentions(result.err, cause));
  }
}

}  // namespace
}  // namespace navbench
