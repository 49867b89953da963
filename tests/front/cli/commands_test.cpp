#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/text/text_file.hpp"
#include "lab/results/columns.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

class Commands : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
    write("a.scen", "version 1\n1 a.map 5 3 0 0 2 2 4\n2 a.map 5 3 0 0 4 0 -1\n3 a.map 5 3 0 0 1 1 -1\n");
  }
};

TEST_F(Commands, TheDemoComparesFourAlgorithms) {
  const Result result = shell("navbench run --every 25 --strict");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  for (const std::string name : {"\ndijkstra ", "\nastar ", "\npra ", "\ntra ", "speed-up"})
    EXPECT_TRUE(mentions(result.out, name));
}

TEST_F(Commands, EveryFormatHoldsTheSameRows) {
  ASSERT_EQ(
      shell("navbench run a.scen -a astar,tra --radius 0,0.4 --paths -o r.csv -o new/r.json -o r.jsonl").exit_code, 0);
  const auto rows = rows_in("r.csv");
  ASSERT_EQ(rows.size(), 12U);
  EXPECT_EQ(rows[0].length, 4);
  EXPECT_EQ(rows[4].status, Status::no_path);
  EXPECT_EQ(rows[8].status, Status::invalid_endpoint);
  for (const std::string other : {"new/r.json", "r.jsonl"}) {
    const auto others = rows_in(other);
    for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(dump(to_json(rows[i])), dump(to_json(others.at(i))));
    EXPECT_EQ(shell("navbench summary --format csv " + other).out, shell("navbench summary --format csv r.csv").out);
  }
  Json whole = Json::parse(read_bytes(file("new/r.json")));
  whole.erase("queries");
  EXPECT_EQ(whole, Json::parse(read_bytes(file("r.meta.json"))));
  EXPECT_EQ(whole["schema"], 1);
  EXPECT_EQ(whole["meta"]["inputs"][0]["sha256"], shell("sha256sum a.scen").out.substr(0, 64));
  EXPECT_EQ(whole["indexes"][0]["cells"], 11);
}

TEST_F(Commands, StandardOutputHoldsOnlyRows) {
  const Result result = shell("navbench run -a astar a.scen -o - --buckets 2-3 --every 2");
  EXPECT_TRUE(result.out.starts_with(
      "set,scenario,map,query,bucket,start_x,start_y,goal_x,goal_y,algorithm,model,radius,status,"
      "length,proven,optimal_length,scenario_length,time_ns,first_time_ns,first_length,expanded,"
      "generated,peak_open,memory_bytes,waypoints,path"));
  EXPECT_EQ(std::ranges::count(result.out, '\n'), 2);
  EXPECT_TRUE(mentions(result.out, "a.scen,a.map,2,3,"));
}

TEST_F(Commands, StrictFailsOnADisagreement) {
  EXPECT_EQ(shell("navbench run a.scen --strict").exit_code, 0);
  write("b.scen", "version 1\n1 a.map 5 3 0 0 2 2 4.00\n1 a.map 5 3 0 0 2 2 4.50\n");
  EXPECT_EQ(shell("navbench run b.scen").exit_code, 0);
  const Result result = shell("navbench run b.scen --strict");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(mentions(result.err, "1 of 2 queries disagree"));
  EXPECT_TRUE(mentions(result.err, "b.scen:3:"));
}

TEST_F(Commands, OneScenarioMayNameSeveralMaps) {
  write("b.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
  write("b.scen", "version 1\n0 a.map 5 3 0 0 2 0 2.0\n0 b.map 4 2 0 0 3 0 3.0\n0 a.map 5 3 0 0 1 0 1.0\n");
  const Result result = shell("navbench run b.scen -a astar --strict -o r.csv");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_TRUE(mentions(result.err, "scaling b.map from 2x1 to 4x2"));
  EXPECT_EQ(rows_in("r.csv").at(1).map, "b.map");
}

TEST_F(Commands, BadInputStopsTheRunBeforeAnyRow) {
  write("z.scen", "version 1\n0 z.map 2 1 0 0 1 0 1\n");
  write("z.map", "type octile\nheight 1\nwidth 2\nmap\n.\n");
  write("r.csv", "earlier");
  const Result result = shell("navbench run . -o - -o r.csv");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_TRUE(mentions(result.err, "z.map:5:"));
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(read_bytes(file("r.csv")), "earlier");
}

TEST_F(Commands, BadUsageExitsWithTwo) {
  write("empty.scen", "version 1\n0 a.map 5 0 0 0 1 0 1\n");
  write("real.scen", "version 1\n0 a.map 5 3 0.5 0 1 0 1\n");
  write("swapped.scen", "version 1\n0 a.map 3 5 0 0 1 0 1\n");
  for (const std::string arguments : {"",
                                      "walk",
                                      "run none.scen",
                                      "run swapped.scen",
                                      "run empty.scen",
                                      "run real.scen",
                                      "path a.map --from 0.5,0 --to 2,2",
                                      "render a.map --show all",
                                      "convert a.map a.txt",
                                      "run a.scen --radius -1",
                                      "run a.scen --repeat 0",
                                      "run a.scen --every x",
                                      "run a.scen --buckets 5-2",
                                      "run a.scen --terrain mud",
                                      "run a.scen -o r.txt",
                                      "run a.scen -o a.map/r.csv",
                                      "run a.map --queries 0",
                                      "path a.map --from 1 --to 2,2",
                                      "summary a.scen",
                                      "info .",
                                      "generate map --size 3x3"}) {
    const Result result = shell("navbench " + arguments);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_NE(result.err, "") << arguments;
  }
}

TEST_F(Commands, AnInterruptedRunKeepsItsRowsAndTheEarlierResult) {
  write("b.scen", read_bytes(file("a.scen")));
  write("r.json", "earlier");
  // An entry that interrupts navbench when it is given the second map.
  write_script("entry",
               fmt::format("if [ $1 = -pre ] && ! mkdir '{}'; then kill -INT $PPID; sleep 60; fi\nexec '{}' \"$@\"",
                           file("seen").string(), NAVBENCH_EXAMPLE_ENTRY));
  EXPECT_EQ(shell("navbench run a.scen b.scen -a gppc:run=entry -o r.json").exit_code, 130);
  EXPECT_EQ(read_bytes(file("r.json")), "earlier");
  EXPECT_EQ(rows_in("r.partial.csv").size(), 3U);
}

TEST_F(Commands, DamagedResultsNameTheirLine) {
  shell("navbench run a.scen -a astar -o r.csv -o r.json; sed -i s/no_path/lost/ r.csv r.json");
  EXPECT_TRUE(mentions(shell("navbench summary r.csv").err, "r.csv:3: column status"));
  EXPECT_TRUE(mentions(shell("navbench summary r.json").err, "r.json:3: column status"));
  EXPECT_TRUE(mentions(shell("navbench summary r.meta.json").err, "no key 'queries'"));
}

TEST_F(Commands, PathInfoAndAlgorithms) {
  const Json row = Json::parse(shell("navbench path a.map --from 0,1 --to 2,0 -a polyanya --json").out);
  EXPECT_EQ(row["path"], "LINESTRING (0.5 1.5, 1 1, 2.5 0.5)");
  EXPECT_TRUE(mentions(shell("navbench info a.map").out, "5x3 cells, 11 walkable"));
  const std::string listing = shell("navbench algorithms").out;
  for (const Algorithm& algorithm : algorithms()) EXPECT_TRUE(mentions(listing, std::string(algorithm.summary)));
}

TEST_F(Commands, GeneratedFilesRepeatAndPassStrict) {
  const std::string generate = "navbench generate map --kind forest --size 80x70 --seed ";
  EXPECT_EQ(shell(generate + "4").out, shell(generate + "4").out);
  EXPECT_NE(shell(generate + "4").out, shell(generate + "5").out);
  const Result result = shell(generate +
                              "4 -o f.map && mkdir s && navbench generate scenario f.map --per-bucket 2 -o s/f.scen && "
                              "navbench run s -a astar --strict -o r.csv");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  const auto rows = rows_in("r.csv");
  EXPECT_GT(rows.size(), 30U);
  for (const Row& row : rows) EXPECT_EQ(row.bucket, static_cast<int>(row.length.value() / 4));
}

TEST_F(Commands, PicturesAreWellFormedAndHoldTheirLayers) {
  const auto draw = [&](const std::string& arguments) {
    const Result result =
        shell("navbench " + arguments + " --svg p.svg && python3 -c 'import xml.dom.minidom as x; x.parse(\"p.svg\")'");
    EXPECT_EQ(result.exit_code, 0) << arguments << result.err;
    return read_bytes(file("p.svg"));
  };
  const std::string layers = draw("render \"$CASES/forest.map\" --show grid,mesh,degrees,polygons,pra,voronoi");
  for (const std::string name : {"walls", "grid", "mesh", "degree-3", "polygons", "groups", "voronoi"}) {
    EXPECT_TRUE(layers.find("class=\"" + name) != std::string::npos) << name;
  }
  const std::string query = "path \"$CASES/forest.map\" --from 0,0 --to 63,63 -a ";
  for (const Algorithm& algorithm : algorithms()) {
    if (algorithm.origin != Origin::built_in) continue;
    // The hub labels of the forest take seconds to build.
    const std::string picture =
        draw(algorithm.name == "hub" ? "path a.map --from 0,1 --to 2,1 -a hub" : query + std::string(algorithm.name));
    EXPECT_TRUE(mentions(picture, "class=\"path")) << algorithm.name;
    EXPECT_EQ(picture.find("class=\"expanded") == std::string::npos, algorithm.name == "hub") << algorithm.name;
  }
  for (const std::string name : {"channel", "swept"})
    EXPECT_TRUE(mentions(draw(query + "tra --radius 0.4"), "class=\"" + name));
}

TEST(Docs, ListEveryColumn) {
  const std::string results = read_bytes(kSourceDir / "docs" / "results.md");
  for (const Column& column : columns())
    EXPECT_TRUE(mentions(results, fmt::format("| `{}` | {} |", column.name, column.meaning)));
}

}  // namespace
}  // namespace navbench
