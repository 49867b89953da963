#include "support/support.hpp"

namespace navbench {
namespace {

using Verify = SmallMapTest;

TEST_F(Verify, AcceptsOurOwnPaths) {
  const Result result = shell(
      "navbench run \"$CASES\" -a pra,tra,theta --radius 0,0.49 --every 5 --paths -o r.csv >/dev/null && "
      "navbench verify r.csv \"$CASES\"");
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(Verify, ScoresAndRejects) {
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

TEST_F(Verify, WorksWithoutAScenario) {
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
