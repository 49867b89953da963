#include <set>

#include <fmt/format.h>

#include "io/text/text_file.hpp"
#include "lab/results/csv_rows.hpp"
#include "lab/results/statistics.hpp"
#include "lab/results/summary.hpp"
#include "support/support.hpp"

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

}  // namespace
}  // namespace navbench
