#include <fmt/format.h>

#include "core/base/names.hpp"
#include "io/maps/costs_file.hpp"
#include "io/maps/wkt.hpp"
#include "lab/check/shortest_steps.hpp"
#include "support/brute_costs.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

std::vector<Row> walk_on(const TileMap& tiles, const MovementRule& rule, const std::string& specs, int sight,
                         const std::vector<Row>& queries, double radius = 0) {
  engine::Map map({.rule = rule}, {.ground = tiles, .has_hexagons = rule.is_on_hexagons()});
  return measure(map, queries, {.specs = parse_specs({specs}), .radii = {radius}, .with_paths = true, .sight = sight});
}

std::vector<Cell> cells_of_walk(const Row& row) {
  std::vector<Cell> cells{{static_cast<int>(row.start_x), static_cast<int>(row.start_y)}};
  for (const Position point : parse_linestring(row.path)) {
    const Cell end{static_cast<int>(point.x), static_cast<int>(point.y)};
    for (Cell at = cells.back(); at != end; at = cells.back())
      cells.push_back({at.x + std::clamp(end.x - at.x, -1, 1), at.y + std::clamp(end.y - at.y, -1, 1)});
  }
  return cells;
}

// Replays the walk on a map without cliffs, with a brute force at each step.
void expect_shortest_steps(const Row& row, const TileMap& truth, const MovementRule& rule, int sight) {
  const std::vector<Cell> cells = cells_of_walk(row);
  TileMap known(truth.width(), truth.height(), Ground::land);
  for (std::size_t step = 0; step + 1 < cells.size(); ++step) {
    const Cell at = cells[step];
    const Cell next = cells[step + 1];
    CellBox{at, at.stepped(kSouthEast)}.grown(sight, truth.width(), truth.height()).for_each([&](Cell cell) {
      known.at(cell.x, cell.y) = truth.at(cell.x, cell.y);
    });
    const auto cost_of = [&](Cell cell) {
      return rule.is_uniform() ? 1 : rule.costs.of(known.at(cell.x, cell.y).letter());
    };
    const double price =
        (at.x != next.x && at.y != next.y ? rule.diagonal_cost : 1) * (cost_of(at) + cost_of(next)) / 2;
    ASSERT_NEAR(price + brute_cost(known, rule, row.radius, next, cells.back()),
                brute_cost(known, rule, row.radius, at, cells.back()), 1e-6)
        << "step " << step << " of " << describe_query(row);
  }
}

TEST(UnknownMaps, EachStepIsOnAShortestPathOfTheMapAsThenKnown) {
  Random random(11);
  int detours = 0;
  for (int round = 0; round < 24; ++round) {
    TileMap tiles = random_tiles(random, 16, true);
    MovementRule rule{.moves = static_cast<MoveSet>(round % 4),
                      .diagonal_cost = round % 5 == 0 ? 1.5 : std::numbers::sqrt2};
    const bool has_costs = round % 3 == 2;
    if (has_costs) rule.costs = parse_costs(".=1,S=3");
    for (int blot = has_costs ? tiles.width() * tiles.height() / 4 : 0; blot > 0; --blot)
      tiles.at(random.between(0, tiles.width() - 1), random.between(0, tiles.height() - 1)) = {.ground = Ground::land,
                                                                                               .own_letter = 'S'};
    const int sight = round % 6 == 4 ? 2 : 1 + round / 12;
    for (const Row& row : walk_on(tiles, rule, has_costs ? "astar,alt,dstar" : "astar,jps,jps+,subgoal,alt,dstar",
                                  sight, random_queries(random, GridMap(tiles, rule), 10), round % 6 == 4 ? 0.8 : 0)) {
      ASSERT_EQ(row.status == Status::ok, row.optimal_cost.has_value()) << describe_query(row);
      if (row.status != Status::ok) continue;
      EXPECT_EQ(row.proven, false);
      detours += row.cost > *row.optimal_cost + 1e-6 ? 1 : 0;
      expect_shortest_steps(row, tiles, rule, sight);
    }
  }
  EXPECT_GT(detours, 30);
}

// By the moves. The judge replays the walks of the optimal algorithms, with cliffs and water too.
class UnknownRules : public testing::TestWithParam<MoveSet> {
 protected:
  std::pair<TileMap, MovementRule> draw_map(int round) {
    TileMap tiles = random_tiles(random, 18);
    MovementRule rule{.moves = GetParam(), .diagonal_cost = GetParam() == MoveSet::six ? 1 : std::numbers::sqrt2};
    if (round % 2 == 0) return {tiles, rule};
    rule.costs = round % 4 == 1 ? parse_costs(".=2,W=0.5") : TerrainCosts::values();
    rule.step_cost = static_cast<StepCost>(round % (GetParam() == MoveSet::six ? 2 : 3));
    CellBox{{0, 0}, {tiles.width(), tiles.height()}}.for_each([&](Cell cell) {
      if (rule.costs.are_values()) tiles.set_cost(cell, 0.5 + 4 * random.fraction());
    });
    return {tiles, rule};
  }

  Random random{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(UnknownRules, EveryAgentArrivesOrSaysThatThereIsNoPath) {
  for (int round = 0; round < 8; ++round) {
    const auto [tiles, rule] = draw_map(round);
    const double radius = round % 4 == 2 && GetParam() != MoveSet::six ? 0.3 + round / 8.0 : 0;
    for (const int sight : {0, radius > 0.5 ? 2 : 1, 3}) {
      for (const Row& row :
           walk_on(tiles, rule, "astar,dstar,pra:k=2,lrta,lrta:lookahead=1,rtaa:lookahead=5,tba:slice=1,tba:slice=9",
                   sight, random_queries(random, GridMap(tiles, rule), 10), radius)) {
        ASSERT_TRUE(row.status == Status::ok || row.status == Status::no_path || row.status == Status::invalid_endpoint)
            << name_of(row.status) << " in round " << round << " with sight " << sight << ": " << describe_query(row);
      }
    }
  }
}

TEST_P(UnknownRules, ASightThatCoversTheMapGivesTheOptimum) {
  int solved = 0;
  for (int round = 0; round < 8; ++round) {
    const auto [tiles, rule] = draw_map(round);
    const bool suits_jps = rule.is_uniform() && !rule.is_on_hexagons();
    for (const Row& row : walk_on(tiles, rule, suits_jps ? "astar,jps,dstar" : "astar,dstar", 18,
                                  random_queries(random, GridMap(tiles, rule), 12))) {
      ASSERT_EQ(row.status == Status::ok, row.optimal_cost.has_value()) << describe_query(row);
      if (row.status != Status::ok) continue;
      ++solved;
      EXPECT_NEAR(*row.cost, *row.optimal_cost, 1e-6) << describe_query(row);
      EXPECT_EQ(row.calls, 1);
    }
  }
  EXPECT_GT(solved, 50);
}

INSTANTIATE_TEST_SUITE_P(Moves, UnknownRules,
                         testing::Values(MoveSet::eight, MoveSet::eight_cut, MoveSet::eight_any, MoveSet::four,
                                         MoveSet::six));

TEST(UnknownMaps, AWalkDoesNotDependOnWhatWasNeverSeenOrOnEarlierWalks) {
  Random random(5);
  for (const std::string spec :
       {"astar", "jps", "pra", "pra:k=2", "hpa:cluster=5", "dstar", "lrta:lookahead=4", "rtaa", "tba:slice=3"}) {
    const TileMap tiles = random_tiles(random, 40, true);
    for (const Row& row : walk_on(tiles, {}, spec, 2, random_queries(random, GridMap(tiles, {}), 12))) {
      ASSERT_NE(row.status, Status::unsupported) << describe_query(row);
      if (row.status != Status::ok) continue;
      TileMap only_seen(tiles.width(), tiles.height());
      for (const Cell at : cells_of_walk(row)) {
        CellBox{at, at.stepped(kSouthEast)}.grown(2, tiles.width(), tiles.height()).for_each([&](Cell cell) {
          only_seen.at(cell.x, cell.y) = tiles.at(cell.x, cell.y);
        });
      }
      const Row alone = walk_on(only_seen, {}, spec, 2, {query_row(row.start().xy(), row.goal().xy())}).front();
      EXPECT_EQ(alone.path, row.path) << describe_query(row);
      EXPECT_EQ(alone.expanded, row.expanded) << describe_query(row);
    }
  }
}

TEST(UnknownMaps, TheCheckerFindsAStepThatOnlyTheTrueMapJustifies) {
  const World world(tiles_from({"....@.", ".@@@@.", "......"}), {.moves = MoveSet::four});
  const Path round_below{{{0.5, 0.5}, {0.5, 2.5}, {5.5, 2.5}, {5.5, 0.5}}};
  EXPECT_FALSE(check_shortest_steps(WallMap(world), nullptr, round_below, 4));
  EXPECT_TRUE(
      mentions(check_shortest_steps(WallMap(world), nullptr, round_below, 3).value_or(""), "on no shortest path"));
}

TEST(UnknownMaps, WhatCannotHonourASightSaysWhy) {
  const TileMap room(9, 9, Ground::land);
  const auto note_of = [&](const std::string& spec, double radius) {
    const Row row = walk_on(room, {}, spec, 1, {query_row({3, 3}, {5, 5})}, radius).front();
    EXPECT_EQ(row.status, Status::unsupported) << spec;
    return row.note;
  };
  EXPECT_TRUE(mentions(note_of("subgoal:index=hub", 0), "build its index again"));
  EXPECT_TRUE(mentions(note_of("polyanya", 0), "any angle"));
  EXPECT_TRUE(mentions(note_of("gppc:run=" NAVBENCH_EXAMPLE_ENTRY, 0), "reads the whole map"));
  EXPECT_TRUE(mentions(note_of("astar", 1.6), "--sight 3"));
}

TEST(RealTimeSearch, ACallExpandsNoMoreThanItMay) {
  for (const Row& row :
       walk_on(colonnade(40), {}, "lrta:lookahead=7,rtaa:lookahead=7,tba:slice=7", 0, {query_row({0, 0}, {0, 39})})) {
    ASSERT_EQ(row.status, Status::ok) << describe_query(row);
    EXPECT_GT(row.calls, 50);
    EXPECT_LE(row.expanded, 7 * row.calls.value());
    EXPECT_GT(row.length, row.optimal_length);
  }
}

TEST(RealTimeSearch, AnUnboundedLookaheadGivesTheOptimum) {
  for (const Row& row : walk_on(colonnade(40), {}, "lrta:lookahead=inf,rtaa:lookahead=inf,tba:slice=inf", 0,
                                {query_row({0, 0}, {0, 39})}))
    EXPECT_NEAR(row.length.value(), row.optimal_length.value(), 1e-6) << describe_query(row);
}

TEST(RealTimeSearch, LrtaLearnsMoreThanRtaaAndBothStopAtTheirCap) {
  const auto rows = walk_on(colonnade(40), {}, "lrta:lookahead=30,rtaa:lookahead=30,lrta:lookahead=30:steps=40", 0,
                            {query_row({0, 0}, {0, 39})});
  EXPECT_LT(rows[0].calls.value(), rows[1].calls.value());
  EXPECT_EQ(rows[2].status, Status::limit);
}

TEST(DStarLite, RepairsWithFewerExpansionsThanSearchingAgain) {
  const auto rows = walk_on(colonnade(60), {}, "dstar,astar", 1, {query_row({0, 0}, {0, 59})});
  EXPECT_LT(2 * rows[0].expanded.value(), rows[1].expanded.value());
}

}  // namespace
}  // namespace navbench
