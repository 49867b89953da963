#include "io/maps/map_file.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

TEST(BoundedSearch, TheJudgeKnowsEachBound) {
  for (const auto& [spec, bound] : std::map<std::string, double>{
           {"focal", 1.5}, {"focal:w=1.1", 1.1}, {"ara", 3}, {"ara:w=2", 2}, {"ara:w=2:until=1.2", 1.2}})
    EXPECT_EQ(Spec(spec).algorithm().bound, bound) << spec;
  EXPECT_TRUE(mentions(error_from([] { Spec("focal:w=0.9"); }), "focal:w=0.9"));
}

TEST(BoundedSearch, KeepsItsBoundAndUsesIt) {
  Random random(8);
  const TimingOptions options{.specs = parse_specs({"focal:w=1,focal:w=1.05,focal:w=2,focal:w=1.2:defer=false,ara,"
                                                    "ara:w=1,ara:w=50:step=0.01,ara:until=1.05,ara:w=1.5:until=2"})};
  std::vector<int> longer(options.specs.size());
  for (int round = 0; round < 12; ++round) {
    const MovementRule hexagons{.moves = MoveSet::six, .diagonal_cost = 1};
    World world(random_tiles(random, 50), round % 3 == 0 ? hexagons : MovementRule{});
    const std::vector<Row> rows = measure(world, random_queries(random, world.grid(), 25), options);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      ASSERT_EQ(rows[i].status == Status::ok, rows[i].optimal_cost.has_value()) << describe_query(rows[i]);
      if (rows[i].status != Status::ok) continue;
      const double ratio = rows[i].cost_or_length().value() / (rows[i].optimal_cost.value() + 1e-9);
      ASSERT_LE(ratio, options.specs[i % longer.size()].algorithm().bound) << describe_query(rows[i]);
      longer[i % longer.size()] += ratio > 1 ? 1 : 0;
    }
  }
  const std::vector<bool> is_exact{true, false, false, false, true, true, true, false, false};
  for (std::size_t i = 0; i < longer.size(); ++i) EXPECT_EQ(longer[i] == 0, is_exact[i]) << options.specs[i].text();
}

TEST(Focal, DeferringSparesExpansions) {
  World world(read_map(TextFile(kSourceDir / "maps" / "dungeon.map")), {});
  const auto expanded = [&](const std::string& spec) {
    return solve(world, spec, {65, 25}, {146, 52}).expanded.value();
  };
  EXPECT_LT(2 * expanded("focal"), expanded("focal:defer=false"));
}

TEST(Ara, ReturnsItsBestPathWhenTimeRunsOut) {
  World world(colonnade(60), {});
  const Row whole = solve(world, "ara:w=10", {0, 0}, {0, 59});
  ASSERT_EQ(whole.proven, true);
  ASSERT_GT(whole.first_length, whole.length);

  // Each reading of this clock takes a nanosecond.
  static Nanoseconds now = 0;
  const auto outcomes = [&](const std::string& spec) {
    const auto planner = Spec(spec).make_planner(world, 0);
    std::set<std::pair<Status, bool>> seen;
    for (Nanoseconds limit = 1; limit < 100; ++limit) {
      Answer answer;
      const SearchClock clock(limit, nullptr, [] { return ++now; });
      const Status status = planner->find_path({{0.5, 0.5}, {0.5, 59.5}}, clock, answer);
      seen.emplace(status, answer.proven);
    }
    return seen;
  };
  using Outcomes = std::set<std::pair<Status, bool>>;
  EXPECT_EQ(outcomes("ara:w=10"), (Outcomes{{Status::limit, false}, {Status::ok, false}, {Status::ok, true}}));
  EXPECT_FALSE(outcomes("ara:w=10:until=1.000001").contains({Status::ok, false}));
}

}  // namespace
}  // namespace navbench
