#include <array>

#include "report/summary.hpp"
#include "support.hpp"

namespace navbench {
namespace {

// Each query reads the clock twice, and the nth takes n microseconds.
Nanoseconds slowing_clock() {
  static Nanoseconds readings = 0;
  static Nanoseconds now = 0;
  return now += ++readings % 2 == 0 ? readings * 500 : 0;
}

Nanoseconds racing_clock() {
  static Nanoseconds now = 0;
  return now += 1'000'000'000;
}

TEST(Runner, TimesAreMediansOverWholePassesAfterTheWarmUp) {
  World world(TileMap(4, 4, Ground::land), Terrain::standard);
  const std::vector<Row> queries{query_row({0, 0}, {3, 3}), query_row({0, 0}, {1, 3})};
  const auto rows =
      measure(world, queries, {.specs = {Spec("astar")}, .warmup = 1, .repeat = 3, .clock = slowing_clock});
  // Two queries must alternate, so one took 3, 5 and 7 microseconds and the other 4, 6 and 8.
  EXPECT_EQ(std::min(rows[0].time_ns, rows[1].time_ns), 5000);
  EXPECT_EQ(std::max(rows[0].time_ns, rows[1].time_ns), 6000);
}

TEST(Runner, ATimeoutIsALimit) {
  TileMap tiles(200, 200, Ground::land);
  for (int x = 0; x < 199; ++x) tiles.at(x, 198).ground = Ground::out_of_bounds;
  World world(tiles, Terrain::standard);
  const Row query = query_row({0, 0}, {0, 199});
  for (const Row& row : measure(
           world, {&query, 1},
           {.specs = parse_specs({"dijkstra,astar,dfs,theta,pra:k=2"}), .limit_per_query = 1, .clock = racing_clock})) {
    EXPECT_EQ(row.status, Status::limit) << row.algorithm;
    EXPECT_FALSE(row.length);
  }
}

TEST(Runner, AFalseProofIsWrong) {
  World world(TileMap(4, 4, Ground::land), Terrain::standard);
  std::array rows{query_row({0, 0}, {3, 0}), query_row({0, 0}, {3, 0})};
  for (Row& row : rows) {
    row.status = Status::ok;
    row.length = 5;
  }
  rows[1].proven = true;
  for (Row& row : rows) Judge(world, Model::grid, Endpoints::center).hold_against_optimum(row);
  EXPECT_EQ(rows[0].status, Status::ok);
  EXPECT_EQ(rows[0].optimal_length, 3);
  EXPECT_EQ(rows[1].status, Status::wrong);
}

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

}  // namespace
}  // namespace navbench
