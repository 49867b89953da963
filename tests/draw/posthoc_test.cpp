#include <set>

#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using Traces = ProgramTest;

TEST_F(Traces, HoldEveryExpansionUnderItsParent) {
  for (const Algorithm& algorithm : algorithms()) {
    if (algorithm.name == "gppc") continue;
    const Result result = shell(fmt::format(
        "navbench path \"$CASES/forest.map\" --from 0,0 --to 63,63 -a {} --json --trace s.trace.json", algorithm.name));
    const Json trace = Json::parse(read_bytes(file("s.trace.json")));
    EXPECT_EQ(trace["version"], "1.4.0");
    EXPECT_EQ(trace["events"].back()["type"], "solution");
    std::set<Json> seen{"start"};
    int expansions = 0;
    int orphans = 0;
    for (const Json& event : trace["events"]) {
      if (event["type"] != "expand") continue;
      ++expansions;
      orphans += seen.contains(event["pId"]) ? 0 : 1;
      seen.insert(event["id"]);
      EXPECT_TRUE(event["x"] >= 0 && event["x"] <= 64.001 && event["f"] >= event["g"]) << algorithm.name << event;
    }
    if (algorithm.name != "pra") {
      EXPECT_EQ(expansions, Json::parse(result.out)["expanded"]) << algorithm.name;
    }

    // These two start from a cell or a polygon that they do not count as expanded.
    EXPECT_LE(orphans, algorithm.name == "dfs" || algorithm.name == "polyanya" ? 8 : 0) << algorithm.name;
  }
}

}  // namespace
}  // namespace navbench
