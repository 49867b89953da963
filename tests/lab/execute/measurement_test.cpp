#include <array>

#include "support/support.hpp"

namespace navbench {
namespace {

// The nth query takes n microseconds.
class Slowing final : public Planner {
 public:
  static inline Nanoseconds now = 0;

  Slowing(World& world, const Settings& /*settings*/) : planner_(Spec("astar").make_planner(world, 0)) {}

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    now += 1000 * ++calls_;
    return planner_->find_path(query, clock, answer);
  }

 private:
  std::unique_ptr<Planner> planner_;
  Nanoseconds calls_ = 0;
};

Nanoseconds racing_clock() {
  static Nanoseconds now = 0;
  return now += 1'000'000'000;
}

TEST(Runner, TimesAreMediansOverWholePassesAfterTheWarmUp) {
  World world(TileMap(4, 4, Ground::land), {Terrain::standard});
  const std::vector<Row> queries{query_row({0, 0}, {3, 3}), query_row({0, 0}, {1, 3})};
  const Algorithm slowing{"slowing", Model::grid, "", "", 0, {}, construct<Slowing>};
  const auto rows =
      measure(world, queries,
              {.specs = {Spec(slowing, "slowing")}, .warmup = 1, .repeat = 3, .clock = [] { return Slowing::now; }});
  // Two queries must alternate, so one took 3, 5 and 7 microseconds and the other 4, 6 and 8.
  EXPECT_EQ(std::min(rows[0].time_ns, rows[1].time_ns), 5000);
  EXPECT_EQ(std::max(rows[0].time_ns, rows[1].time_ns), 6000);
}

TEST(Runner, ATimeoutIsALimit) {
  TileMap tiles(200, 200, Ground::land);
  for (int x = 0; x < 199; ++x) tiles.at(x, 198).ground = Ground::out_of_bounds;
  World world(tiles, {Terrain::standard});
  const Row query = query_row({0, 0}, {0, 199});
  for (const Row& row : measure(world, {&query, 1},
                                {.specs = parse_specs({"dijkstra,astar,dfs,theta,pra:k=2,bidirectional,field"}),
                                .limit_per_query = 1,
                                .clock = racing_clock})) {
    EXPECT_EQ(row.status, Status::limit) << row.algorithm;
    EXPECT_FALSE(row.length);
  }
}

TEST(Runner, AFalseProofIsWrong) {
  World world(TileMap(4, 4, Ground::land), {Terrain::standard});
  std::array rows{query_row({0, 0}, {3, 0}), query_row({0, 0}, {3, 0})};
  for (Row& row : rows) {
    row.status = Status::ok;
    row.length = 5;
  }
  rows[1].proven = true;
  engine::Map map(world);
  Judges judges(map, Endpoints::center);
  for (Row& row : rows) judges.optima(Model::grid).compare(row, judges[Model::grid].query_of(row));
  EXPECT_EQ(rows[0].status, Status::ok);
  EXPECT_EQ(rows[0].optimal_length, 3);
  EXPECT_EQ(rows[1].status, Status::wrong);
}

}  // namespace
}  // namespace navbench
