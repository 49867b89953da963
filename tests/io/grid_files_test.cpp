#include "io/maps/map_file.hpp"
#include "io/scenarios/locate_files.hpp"
#include "io/scenarios/scenario_file.hpp"
#include "io/text/sha256.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

const std::string kSmallMap = "type octile\nheight 2\nwidth 3\nmap\n.@.\nWT.\n";

std::string map_error(const std::string& text) {
  return error_from([&] { read_map({"m.map", text}); });
}

std::string scenario_error(const std::string& text) {
  return error_from([&] { read_scenario({"s.scen", text}); });
}

TEST(MapFile, OrdinaryFormsReadAlike) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : kSmallMap) utf16 += std::string{letter, '\0'};
  for (const std::string& text : {kSmallMap, "\xEF\xBB\xBF" + kSmallMap, utf16,
                                  std::string("type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\nWT."),
                                  std::string("WIDTH\t3\rType Octile\r\rheight 2 \rmap\rgoS  \rwtb\r\r")}) {
    EXPECT_EQ(format_map(read_map({"m.map", text})), kSmallMap);
  }
}

TEST(MapFile, FaultsNameTheirLine) {
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  EXPECT_TRUE(mentions(map_error(header + "...\n..\n"), "m.map:6: this row has 2 terrain letters"));
  EXPECT_TRUE(mentions(map_error(header + "..\n..\n..\n"), "swapped"));
  EXPECT_TRUE(mentions(map_error(header + "...\n"), "m.map:5: the file ends after 1 of 2 rows"));
  EXPECT_TRUE(mentions(map_error(header + "...\n...\n...\n"), "m.map:7: there are more rows"));
  EXPECT_TRUE(mentions(map_error(header + ".x.\n...\n"), "m.map:5: unknown terrain letter 'x' in column 2"));
  EXPECT_TRUE(mentions(map_error("type raw\n"), "m.map:1: a map of type 'raw'"));
  EXPECT_TRUE(mentions(map_error("type octile\nheight -2\n"), "m.map:2: height must be"));
  EXPECT_TRUE(mentions(map_error("type octile\nheight 99999999999\nwidth 99999999999\nmap\n"), "m.map:4: the map has"));
  EXPECT_TRUE(mentions(map_error("type octile\nheight 2\nmap\n"), "m.map:3: the header needs"));
  EXPECT_TRUE(mentions(map_error("version 1\n"), "looks like a scenario"));
  EXPECT_TRUE(mentions(map_error("<!DOCTYPE html>"), "web page"));
  EXPECT_TRUE(mentions(map_error(""), "m.map:1:"));
}

TEST(MapFile, CliffsAndRamps) {
  const TileMap tiles =
      read_map({"m.map", "type octile-corner\nheight 3\nwidth 4\nmap\n0011\n0011\n0011\nGgGG\nGGGG\nGGGG\n"});
  const GridMap map(tiles, {Terrain::standard});
  EXPECT_EQ(map.width(), 3);
  EXPECT_TRUE(map.can_step({0, 0}, kEast));
  EXPECT_TRUE(map.can_step({1, 0}, kEast));
  EXPECT_FALSE(map.can_step({1, 1}, kEast));
  EXPECT_FALSE(map.can_step({1, 0}, kSouth));
  EXPECT_FALSE(map.can_step({0, 0}, kSouthEast));

  World stretched(tiles.scaled(12, 8), {Terrain::standard});
  EXPECT_EQ(solve(stretched, "astar", {0, 0}, {11, 0}).length, 11);
  EXPECT_GT(solve(stretched, "astar", {7, 7}, {8, 7}).length, 8);
}

TEST(MapFile, TerrainReadings) {
  const TileMap tiles = tiles_from({"..WWTT"});
  const auto steps = [&](Terrain terrain) {
    std::string open;
    for (int x = 0; x < 5; ++x) open += GridMap(tiles, {terrain}).can_step({x, 0}, kEast) ? '-' : '|';
    return open;
  };
  EXPECT_EQ(steps(Terrain::standard), "-|-||");
  EXPECT_EQ(steps(Terrain::hog), "-|-|-");
  EXPECT_EQ(steps(Terrain::land), "-||||");
}

TEST(ScenarioFile, BothVersions) {
  const Scenario first =
      read_scenario({"s.scen", "version 1.0\n3\tmy maps\\a.map\t8\t9\t1\t2\t3\t4\t5.25\n0 b.map 8 9 0 0 0 0 -1\n"});
  ASSERT_EQ(first.queries.size(), 2U);
  EXPECT_EQ(first.maps.at(0).stated_path, "my maps/a.map");
  EXPECT_EQ(first.maps.at(1).height, 9);
  EXPECT_EQ(first.queries[0].bucket, 3);
  EXPECT_EQ(first.queries[0].goal, (Point{3, 4}));
  EXPECT_TRUE(first.queries[1].states_unreachable());

  const Scenario zeroth = read_scenario({"s.scen", "3 a.map 1 2 3 4 0\n"});
  EXPECT_EQ(zeroth.maps.at(0).width, 0);
  EXPECT_EQ(zeroth.queries.at(0).start, (Point{1, 2}));
  EXPECT_TRUE(zeroth.queries[0].states_nothing());
}

TEST(ScenarioFile, LengthsAgreeToThePrecisionOfTheFile) {
  const Scenario scenario = read_scenario({"s.scen", "0 a 0 0 1 1 1.41421\n0 a 0 0 9 9 1234.57\n"});
  EXPECT_TRUE(scenario.agrees(1.41421, 1.414214));
  EXPECT_FALSE(scenario.agrees(1.41421, 1.41424));
  EXPECT_TRUE(scenario.agrees(1234.57, 1234.579));
  EXPECT_FALSE(scenario.agrees(1234.57, 1234.59));
}

TEST(ScenarioFile, FaultsNameTheirLine) {
  EXPECT_TRUE(mentions(scenario_error("version 1\n\n0 a 8 8 0 0 1 1\n"), "s.scen:3: expected 9 fields"));
  EXPECT_TRUE(mentions(scenario_error("0 a 8 8 0 0 1 1 2\n"), "add the first line 'version 1'"));
  EXPECT_TRUE(mentions(scenario_error("version 1\n0 a 8 8 0 x 1 1 2\n"), "s.scen:2: start y must be"));
  EXPECT_TRUE(mentions(scenario_error("version 1\n0 a 8 8 0 0 1 1 nan\n"), "s.scen:2: the length must be"));
  EXPECT_TRUE(mentions(scenario_error("version 7\n"), "s.scen:1: 'version 7' is not supported"));
  EXPECT_TRUE(mentions(scenario_error(kSmallMap), "looks like a map"));
}

using MapLookUp = ProgramTest;

TEST_F(MapLookUp, FollowsTheDocumentedOrder) {
  const auto find = [&] {
    return MapFinder("", file("given")).find(file("top/scenarios/set/s.scen"), {"old/a.map", 0, 0, 2});
  };
  std::filesystem::create_directory(file("given"));
  EXPECT_TRUE(mentions(error_from(find), "s.scen:2: cannot find the map"));
  EXPECT_TRUE(mentions(error_from(find), "top/maps/set/a.map"));
  for (const std::string better : {"top/maps/set/a.map", "top/old/a.map", "top/scenarios/set/a.map", "given/deep/a.map",
                                   "given/old/a.map", "given/a.map"}) {
    write(better, kSmallMap);
    EXPECT_EQ(find(), file(better));
  }
}

TEST(Hash, MatchesTheStandardExample) { EXPECT_TRUE(sha256("abc").starts_with("ba7816bf8f01cfea414140de5dae2223")); }

}  // namespace
}  // namespace navbench
