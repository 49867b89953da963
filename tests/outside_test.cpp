// Other people's programs: `gppc` and `verify`.

#include <fmt/format.h>

#include "support.hpp"

namespace navbench {
namespace {

class Outside : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...T.\n.@.@.\n...@.\n");
    write("a.scen", "version 1\n0 a.map 5 3 0 1 2 1 4\n0 a.map 5 3 0 0 4 0 -1\n0 a.map 5 3 0 0 2 0 2\n");
  }

  // The entry is the example's, and then the given shell commands.
  Result run_entry(const std::string& afterwards, const std::string& settings = "") const {
    write_script("an entry;", fmt::format("'{}' \"$@\"\n{}", NAVBENCH_EXAMPLE_ENTRY, afterwards));
    return shell(fmt::format("navbench run a.scen -a 'gppc:run=an entry;{}' -a astar -o r.csv", settings));
  }
};

TEST_F(Outside, AnEntryIsTimedByItsOwnClock) {
  EXPECT_EQ(run_entry("[ $1 != -run ] || sed -i -E '2,$s/,[0-9]+,[0-9]+,[0-9]+$/,77,1,1/' result.csv").exit_code, 0);
  const auto rows = rows_in("r.csv");
  EXPECT_EQ(rows.at(0).length, 4);
  EXPECT_EQ(rows[0].time_ns, 77);
  EXPECT_EQ(rows[0].clock, "own");
  EXPECT_EQ(rows.at(1).clock, "navbench");
  EXPECT_EQ(rows.at(2).status, Status::no_path);
}

TEST_F(Outside, AnEntrysWrongPathIsCaught) {
  EXPECT_EQ(
      run_entry("[ $1 != -check ] || sed -i -E 's/^0 1 2 1 valid.*/0 1 2 1 valid 2 0 1 2 1 2/' run.stdout").exit_code,
      1);
  EXPECT_EQ(rows_in("r.csv").at(0).status, Status::wrong);
}

TEST_F(Outside, ACrashKeepsTheFinishedRows) {
  const Result result = run_entry("[ $1 = -pre ] || { sed -i 2d run.stdout; kill -SEGV $$; }");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_TRUE(mentions(result.err, "crashed"));
  const auto rows = rows_in("r.csv");
  EXPECT_EQ(std::ranges::count(rows, Status::ok, &Row::status), 3);
  EXPECT_EQ(std::ranges::count(rows, Status::limit, &Row::status), 1);
}

TEST_F(Outside, AHungEntryIsStopped) {
  EXPECT_EQ(run_entry("[ $1 = -pre ] || { rm result.csv; sleep 600; }", ":wait=0.3").exit_code, 0);
  const auto rows = rows_in("r.csv");
  EXPECT_EQ(rows.at(0).status, Status::limit);
  EXPECT_TRUE(mentions(rows[0].note, "hung"));
  EXPECT_EQ(rows.at(1).status, Status::ok);
}

TEST_F(Outside, WhatAnEntryCannotReadIsUnsupported) {
  EXPECT_TRUE(mentions(run_entry("", ":model=plane").err, "--endpoints corner"));
  EXPECT_EQ(rows_in("r.csv").at(0).status, Status::unsupported);
  write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...W.\n.@.@.\n...@.\n");
  EXPECT_TRUE(mentions(run_entry("").err, "cannot hold cliffs"));
  EXPECT_EQ(rows_in("r.csv").at(0).status, Status::unsupported);
}

TEST_F(Outside, ThePeerScriptPrintsRatios) {
  const Result result = shell(
      fmt::format("python3 '{}/scripts/compare_peers.py' \"$CASES/ring.map.scen\" --navbench '{}' --Warthog-Astar '{}'",
                  kSourceDir.string(), NAVBENCH_PROGRAM, NAVBENCH_EXAMPLE_ENTRY));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.out, "| `astar` | Warthog-Astar |"));
}

TEST_F(Outside, VerifyAcceptsOurOwnPaths) {
  const Result result = shell(
      "navbench run \"$CASES\" -a pra,tra,theta --radius 0,0.49 --every 5 --paths -o r.csv >/dev/null && "
      "navbench verify r.csv \"$CASES\"");
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(Outside, VerifyScoresAndRejects) {
  write("p.csv", "query,path\n0,\"LINESTRING (0.5 1.5, 2.5 1.5)\"\n1,\n2,\"LINESTRING(0.5 0.5,1.5 1,2.5 0.5)\"\n2,\n");
  const Result result = shell("navbench verify p.csv a.scen --model plane -o r.csv");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(mentions(result.err, "p.csv:2: the path crosses the wall"));
  EXPECT_TRUE(mentions(result.err, "p.csv:5: the answer is no_path, but should be ok"));
  const auto rows = rows_in("r.csv");
  EXPECT_EQ(rows.at(1).status, Status::no_path);
  EXPECT_NEAR(rows.at(2).length.value(), std::sqrt(5), 1e-7);
  EXPECT_EQ(rows[2].optimal_length, 2);
}

TEST_F(Outside, VerifyWorksWithoutAScenario) {
  const std::string header = "start_x,start_y,goal_x,goal_y,length,path\n";
  write("p.csv", header + "0,0,2,0,2,\"LINESTRING (0.5 0.5, 2.5 0.5)\"\n");
  EXPECT_EQ(shell("navbench verify p.csv --map a.map --model grid").exit_code, 0);
  EXPECT_TRUE(mentions(shell("navbench verify p.csv --map a.map").err, "p.csv:1: there is no column 'model'"));
  write("p.csv", header + "0,0,2,0,1.5,\"LINESTRING (0.5 0.5, 2.5 0.5)\"\n");
  EXPECT_TRUE(mentions(shell("navbench verify p.csv --map a.map --model grid").err, "not 1.5"));
  write("p.csv", header + "0,0,2,0,2,\"LINESTRING (0.5 0.5, 2.5)\"\n");
  EXPECT_TRUE(mentions(shell("navbench verify p.csv --map a.map --model grid").err, "p.csv:2: point 2"));
}

}  // namespace
}  // namespace navbench
