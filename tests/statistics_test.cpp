#include "report/statistics.hpp"

#include <set>

#include <fmt/format.h>

#include "io/text_file.hpp"
#include "report/csv_rows.hpp"
#include "report/summary.hpp"
#include "support.hpp"

namespace navbench {
namespace {

// Twelve maps, whose times differ from run to run by up to 3% each, and by up to 20% for each query.
std::vector<Row> noisy_rows(std::uint64_t seed, double slowdown) {
  Random random(seed);
  std::vector<Row> rows;
  for (int map = 0; map < 12; ++map) {
    const double drift = 0.97 + 0.06 * random.fraction();
    for (int query = 0; query < 40; ++query) {
      const double time = 1000.0 * (map + 5) * (query + 1) * drift * slowdown * (0.8 + 0.4 * random.fraction());
      rows.push_back({.scenario = fmt::to_string(map),
                      .map = fmt::to_string(map),
                      .query = query,
                      .algorithm = "astar",
                      .status = Status::ok,
                      .length = 5,
                      .proven = true,
                      .time_ns = std::llround(time)});
    }
  }
  return rows;
}

class Compare : public ProgramTest {
 protected:
  Result compare(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows) const {
    write("old.csv", format_csv_header() + format_csv_rows(old_rows));
    write("new.csv", format_csv_header() + format_csv_rows(new_rows));
    return shell("navbench compare old.csv new.csv");
  }
};

TEST_F(Compare, TellsAChangeFromNoise) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    EXPECT_TRUE(mentions(compare(noisy_rows(0, 1), noisy_rows(seed, 1)).out, "no change"));
  EXPECT_TRUE(mentions(compare(noisy_rows(0, 1), noisy_rows(1, 0.8)).out, "faster"));
  const Result slower = compare(noisy_rows(0, 1), noisy_rows(1, 1.2));
  EXPECT_TRUE(mentions(slower.out, "slower"));
  EXPECT_EQ(slower.exit_code, 0);
}

TEST_F(Compare, ASlowerMachineIsNoChange) {
  write("old.meta.json", R"({"meta": {"scenarios": [{"yardstick_ns": [1000]}]}})");
  write("new.meta.json", R"({"meta": {"scenarios": [{"yardstick_ns": [1200]}]}})");
  EXPECT_TRUE(mentions(compare(noisy_rows(0, 1), noisy_rows(1, 1.2)).out, "no change"));
  EXPECT_TRUE(mentions(compare(noisy_rows(0, 1), noisy_rows(1, 1.44)).out, "slower"));
}

TEST_F(Compare, ExitsWithOneWhereAnAnswerBecameWrong) {
  const auto exit_code_after = [&](const std::function<void(Row&)>& change) {
    std::vector<Row> rows = noisy_rows(1, 1);
    change(rows[7]);
    return compare(noisy_rows(0, 1), rows).exit_code;
  };
  EXPECT_EQ(exit_code_after([](Row& row) { row.status = Status::wrong; }), 1);
  EXPECT_EQ(exit_code_after([](Row& row) { row.status = Status::no_path; }), 1);
  EXPECT_EQ(exit_code_after([](Row& row) { row.length = 6; }), 1);
  EXPECT_EQ(exit_code_after([](Row& row) { row.status = Status::limit; }), 0);
  EXPECT_EQ(exit_code_after([](Row& row) { row.goal_x = 3; }), 2);
}

TEST(Bootstrap, CoversTheTrueRatioAboutAsOftenAsItSays) {
  Random random(5);
  int covered = 0;
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<PairedTotals> pairs(30);
    for (PairedTotals& pair : pairs) pair = {2 + 2 * random.fraction(), 0.5 + random.fraction()};
    const Interval interval = bootstrap_ratio(pairs, 0.8).value();
    covered += interval.low < 3 && 3 < interval.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 80, 12);
  EXPECT_FALSE(bootstrap_ratio(std::vector<PairedTotals>(1), 0.95));
}

TEST(Summary, BreakEvenIsTheExtraBuildTimeOverTheSaving) {
  Summary summary;
  summary.add({.map = "m", .algorithm = "astar", .status = Status::ok, .time_ns = 30'000});
  summary.add({.map = "m", .algorithm = "hub", .status = Status::ok, .time_ns = 5'000});
  summary.add_indexes(Json::parse(R"([
      {"map": "m", "index": "moves", "build_ns": 1e6, "bytes": 1e6, "used_by": ["astar", "hub"], "radii": [0]},
      {"map": "m", "index": "labels", "build_ns": 4.01e6, "bytes": 2e6, "used_by": ["hub"], "radii": [0]},
      {"map": "m", "index": "wide", "build_ns": 9e9, "bytes": 9e9, "used_by": ["hub"], "radii": [2]}])"));
  const Json hub = Json::parse(summary.table(Grouping::all).format(TableFormat::json))[1];
  EXPECT_EQ(hub["speedup"], 6);
  EXPECT_EQ(hub["index_mb"], 3);
  EXPECT_EQ(hub["break_even"], 161);
}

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
