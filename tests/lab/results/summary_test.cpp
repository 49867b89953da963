#include "lab/results/summary.hpp"

#include "support/support.hpp"

namespace navbench {
namespace {

Row timed_row(const std::string& algorithm, int query, Status status, int time_ns, double length) {
  Row row;
  row.algorithm = algorithm;
  row.query = query;
  row.status = status;
  row.time_ns = time_ns;
  row.length = length;
  row.optimal_length = 10;
  return row;
}

TEST(Summary, ComparesOnlyWhatAllSolved) {
  Summary summary;
  for (const Row& row : {timed_row("pra", 0, Status::ok, 1000, 11), timed_row("pra", 1, Status::limit, 1, 0),
                         timed_row("pra", 2, Status::ok, 3000, 10), timed_row("astar", 0, Status::ok, 4000, 10),
                         timed_row("astar", 1, Status::ok, 900'000, 10), timed_row("astar", 2, Status::ok, 8000, 10),
                         timed_row("hub", 0, Status::unsupported, 0, 0)}) {
    summary.add(row);
  }
  const std::string csv = summary.table(Grouping::all).format(TableFormat::csv);
  EXPECT_TRUE(mentions(csv, "pra,grid,0,3,2,0,2,2,2,3,,5,9.5,0,1.1,1.5,2.5,2.9,"));
  EXPECT_TRUE(mentions(csv, "astar,grid,0,3,3,0,2,6,6,1,"));
  EXPECT_TRUE(mentions(csv, "hub,grid,0,1,0,0,0,,"));
  EXPECT_TRUE(mentions(error_from([&] { summary.table(Grouping::all, "astr"); }), "did you mean 'astar'"));
}

TEST(Table, NamesStayText) {
  const Table table{{{"name", "name"}}, {{"a_b|c,\"d\"%"}}};
  EXPECT_TRUE(mentions(table.format(TableFormat::csv), R"("a_b|c,""d""%")"));
  EXPECT_TRUE(mentions(table.format(TableFormat::markdown), R"(a\_b\|c)"));
  EXPECT_TRUE(mentions(table.format(TableFormat::latex), R"("d"\%)"));
}

TEST(Summary, BreakEvenIsTheExtraBuildTimeOverTheSaving) {
  Summary summary;
  summary.add({.map = "m", .algorithm = "astar", .status = Status::ok, .time_ns = 30'000});
  summary.add({.map = "m", .algorithm = "hub", .status = Status::ok, .time_ns = 5'000});
  summary.add_record(Json::parse(R"({"indexes": [
      {"map": "m", "index": "moves", "build_ns": 1e6, "bytes": 1e6, "used_by": ["astar", "hub"], "radii": [0]},
      {"map": "m", "index": "labels", "build_ns": 4.01e6, "bytes": 2e6, "used_by": ["hub"], "radii": [0]},
      {"map": "m", "index": "wide", "build_ns": 9e9, "bytes": 9e9, "used_by": ["hub"], "radii": [2]}]})"));
  const Json hub = Json::parse(summary.table(Grouping::all).format(TableFormat::json))[1];
  EXPECT_EQ(hub["speedup"], 6);
  EXPECT_EQ(hub["index_mb"], 3);
  EXPECT_EQ(hub["break_even"], 161);
}

}  // namespace
}  // namespace navbench
