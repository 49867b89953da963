#include <fmt/format.h>

#include "lab/results/csv_rows.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using OneQuery = ProgramTest;

TEST_F(OneQuery, GivesTheRowsOfTheWholeRun) {
  ASSERT_EQ(shell("navbench generate map --kind forest --size 64x48 -o f.map && navbench generate scenario f.map "
                  "--changes trees,buildings --edits 12 --per-edit 2 -o changing.scen")
                .exit_code,
            0);
  for (const std::string input : {"changing.scen", "changing.scen --every 3", "f.map --queries 25"}) {
    const std::string run = "navbench run " + input + " -a pra,hpa,tra,midpoint,jps+ --paths --nearest ";
    ASSERT_EQ(shell(run + "-o all.csv").exit_code, 0);
    for (const int query : {0, 9, 18}) {
      ASSERT_EQ(shell(fmt::format("{} --query {} -o one.csv --svg one.svg", run, query)).exit_code, 0);
      EXPECT_EQ(rows_in("one.csv").size(), 5U);
      EXPECT_TRUE(mentions(untimed("all.csv"), untimed("one.csv"))) << input << query;
    }
  }
  EXPECT_TRUE(mentions(shell("navbench run changing.scen --query 999").err, "no scenario has a query 999"));
}

TEST_F(OneQuery, IsListedWhereTwoAlgorithmsDifferMost) {
  shell("navbench run \"$CASES/forest.map.scen\" -a astar,dijkstra,polyanya -o r.csv");
  const std::vector<Row> rows = rows_in("r.csv");
  std::pair<std::int64_t, std::int64_t> most;
  for (std::size_t i = 0; i < rows.size(); i += 3)
    most = std::max(most, {rows[i + 1].expanded.value() - rows[i].expanded.value(), -rows[i].query});
  const Json listed =
      Json::parse(shell("navbench compare r.csv -a astar,dijkstra --by expanded --list 3 --format json").out);
  EXPECT_EQ(listed.size(), 3U);
  EXPECT_EQ(listed[0]["query"], -most.second);
  EXPECT_GT(Json::parse(shell("navbench compare r.csv -a astar,dijkstra --format json").out)[0]["expanded_percent"],
            50);
  EXPECT_EQ(Json::parse(shell("navbench compare r.csv r.csv --format json").out)[0]["expanded_differs"], 0);
  EXPECT_EQ(shell("navbench compare r.csv -a astar,polyanya").exit_code, 0);
  EXPECT_TRUE(mentions(shell("navbench compare r.csv -a astar,jps").err, "'jps' has no rows"));
  EXPECT_EQ(shell("navbench compare r.csv").exit_code, 2);
}

using EntryArguments = SmallMapTest;

TEST_F(EntryArguments, ArePassedAndErrorsShown) {
  write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
  write_script("entry", "echo \"got $*\" >&2; exit 3");
  EXPECT_TRUE(mentions(shell("navbench run a.scen -a 'gppc:run=entry:args=-k 4'").err,
                       "its error output ends: got -pre world.map none -k 4"));
  EXPECT_TRUE(mentions(shell("navbench run a.scen -a 'gppc:run=entry:args=first {}'").err, "got first -pre world.map"));
}

}  // namespace
}  // namespace navbench
