#include <deque>

#include "core/base/names.hpp"
#include "io/maps/costs_file.hpp"
#include "io/text/bytes.hpp"
#include "support/brute_costs.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

const std::string kCostLetters = ".SWTA";

// Costs are round, so that paths tie, or anything from 0.01 to 10,000.
TerrainCosts random_costs(Random& random) {
  TerrainCosts costs;
  const int style = random.between(0, 2);
  for (const char letter : kCostLetters) {
    const std::array extremes{0.01, 1.0, 10'000.0};
    costs.set(letter, style == 0   ? random.between(2, 6) / 2.0
                      : style == 1 ? std::pow(10, 6 * random.fraction() - 2)
                                   : extremes[random.below(3)]);
  }
  if (random.chance(0.3)) costs.set('W', TerrainCosts::kWall);
  return costs;
}

void paint_letters(Random& random, TileMap& tiles, int blots) {
  for (; blots > 0; --blots) {
    const Cell at{random.between(0, tiles.width() - 1), random.between(0, tiles.height() - 1)};
    const char letter = kCostLetters[random.below(kCostLetters.size())];
    CellBox{at, at.stepped(kSouthEast)}
        .grown(random.between(0, 3), tiles.width(), tiles.height())
        .for_each([&](Cell cell) {
          if (tiles.at(cell.x, cell.y).ground == Ground::land) tiles.at(cell.x, cell.y).own_letter = letter;
        });
  }
}

// Costs are round, so that paths tie, or anything within six or nine orders of magnitude.
void paint_values(Random& random, TileMap& tiles) {
  const int style = random.between(0, 2);
  CellBox{{0, 0}, {tiles.width(), tiles.height()}}.for_each([&](Cell cell) {
    tiles.set_cost(cell,
                   style == 0 ? random.between(2, 3) : std::pow(10, (style == 1 ? 6 : 9) * random.fraction() - 4));
  });
}

// By the moves, and by the way of pricing a step: 3 stands for no costs, and 4 to 6 for a cost in each cell.
class RandomRules : public testing::TestWithParam<std::tuple<MoveSet, int>> {
 protected:
  MovementRule draw_rule(int round) {
    const std::array diagonals{std::numbers::sqrt2, 1.0, 2.0, 1.5, 1 + random.fraction()};
    MovementRule rule{.moves = std::get<0>(GetParam()), .diagonal_cost = diagonals[round % diagonals.size()]};
    if (std::get<1>(GetParam()) == 3) return rule;
    rule.costs = std::get<1>(GetParam()) > 3 ? TerrainCosts::values() : random_costs(random);
    rule.step_cost = static_cast<StepCost>(std::get<1>(GetParam()) % 4);
    return rule;
  }

  void paint(TileMap& tiles, const MovementRule& rule, int blots) {
    if (rule.costs.are_values()) return paint_values(random, tiles);
    paint_letters(random, tiles, blots);
  }

  void expect_brute_costs(const std::vector<Row>& rows, const TileMap& tiles, const MovementRule& rule) {
    std::map<std::int64_t, double> known;
    for (const Row& row : rows) {
      const Cell start{static_cast<int>(row.start_x), static_cast<int>(row.start_y)};
      const Cell goal{static_cast<int>(row.goal_x), static_cast<int>(row.goal_y)};
      const auto key = ((start.x * 100 + start.y) * 100 + goal.x) * 100 + goal.y;
      if (!known.contains(key)) known[key] = brute_cost(tiles, rule, row.radius, start, goal);
      const double cost = known[key];
      ASSERT_EQ(name_of(row.status), std::isnan(cost)   ? "invalid_endpoint"
                                     : std::isinf(cost) ? "no_path"
                                                        : "ok")
          << describe_query(row);
      if (row.status != Status::ok) continue;
      ++solved;
      ASSERT_NEAR(row.optimal_cost.value(), cost, 1e-8 * cost) << describe_query(row);
      ASSERT_EQ(row.optimal_length.has_value(), rule.cost_is_length());
      const bool is_weighted = row.algorithm.ends_with(":w=2");
      const bool is_exact = !row.algorithm.starts_with("pra") && !row.algorithm.starts_with("hpa") &&
                            row.algorithm != "dfs" && !is_weighted;
      ASSERT_EQ(row.proven, is_exact) << describe_query(row);
      ASSERT_LE(row.cost.value(), is_exact      ? cost * (1 + 1e-8)
                                  : is_weighted ? 2 * cost + 1e-9
                                                : kInfinity)
          << describe_query(row);
    }
  }

  Random random{static_cast<std::uint64_t>(10 * static_cast<int>(std::get<0>(GetParam())) + std::get<1>(GetParam()))};
  int solved = 0;
};

// NAVBENCH_RULE_MAPS sets how many maps each case gets. Each is searched as it is, and after each of its edits.
TEST_P(RandomRules, EveryGridAlgorithmAgreesWithBruteForce) {
  const char* const wanted = std::getenv("NAVBENCH_RULE_MAPS");
  const int maps = wanted == nullptr ? 15 : std::atoi(wanted);
  for (int round = 0; round < maps; ++round) {
    const MovementRule rule = draw_rule(round);
    SCOPED_TRACE(fmt::format("round {}, diagonal {}, costs {}", round, rule.diagonal_cost, format_costs(rule.costs)));
    TileMap tiles = random_tiles(random, 22);
    paint(tiles, rule, random.between(0, 30));
    const TimingOptions options{
        .specs = parse_specs({"dijkstra,astar,astar:queue=heap:ties=low-g,astar:h=chebyshev,astar:w=2,alt:landmarks=3,"
                              "bidirectional,field,jpsw,jpsw:landmarks=2,pra,pra:k=2,dfs,hpa:cluster=4,hpa:cluster=3:"
                              "levels=3:smooth=rays,cpd,ara,focal:w=2",
                              rule.is_uniform() ? "jps,jps+,subgoal,subgoal:index=ch,subgoal:index=hub" : "astar"}),
        .radii = {std::array{0.0, 0.0, 0.3, 0.0, 0.0, 0.7, 1.1}[round % 7]}};
    EditedMaps edited(tiles, rule, options);

    for (int edit = 0; edit < 3; ++edit) {
      const std::vector<Row> queries = random_queries(random, GridMap(tiles, rule), 10);
      ASSERT_NO_FATAL_FAILURE(expect_brute_costs(edited.measure(queries), tiles, rule));

      TileMap patch(random.between(1, std::min(tiles.width(), 5)), random.between(1, 5),
                    random.chance(0.3) ? Ground::out_of_bounds : Ground::land);
      paint(patch, rule, 2);
      edited.edit(
          {random.between(0, tiles.width() - patch.width()), random.between(0, tiles.height() - patch.height())},
          patch);
      tiles = edited.tiles();
    }
  }
  EXPECT_GT(solved, 50 * maps);
}

// Enough edits for ids to be reused, and for landmarks to be renewed. The judge's optimum is from a fresh map.
TEST_P(RandomRules, IndexesThatFollowManyEditsStayExact) {
  const char* const wanted = std::getenv("NAVBENCH_RULE_MAPS");
  for (int round = 0; round < (wanted == nullptr ? 2 : std::atoi(wanted)); ++round) {
    const MovementRule rule = draw_rule(random.between(0, 4));
    TileMap tiles = random_tiles(random, 24);
    paint(tiles, rule, 10);
    const TimingOptions options{
        .specs = parse_specs({"alt:landmarks=6,jpsw,jpsw:landmarks=9", rule.is_uniform() ? "jps+,subgoal" : "jpsw"}),
        .radii = {std::array{0.0, 0.0, 0.7}[random.below(3)]}};
    EditedMaps edited(tiles, rule, options);
    for (int edit = 0; edit < 40; ++edit) {
      TileMap patch = random_patch(random, tiles);
      if (rule.costs.are_values()) {
        CellBox{{0, 0}, {patch.width(), patch.height()}}.for_each([&](Cell cell) {
          if (patch.at(cell.x, cell.y).ground == Ground::water) patch.at(cell.x, cell.y) = {};
          patch.set_cost(cell, tiles.cost(cell));
        });
      } else {
        paint(patch, rule, 2);
      }
      edited.edit(
          {random.between(0, tiles.width() - patch.width()), random.between(0, tiles.height() - patch.height())},
          patch);
      if (edit % 2 == 0) continue;
      for (const Row& row : edited.measure(random_queries(random, GridMap(edited.tiles(), rule), 4))) {
        ASSERT_EQ(row.status == Status::ok, row.optimal_cost.has_value())
            << describe_query(row) << " in round " << round;
        solved += row.proven == true ? 1 : 0;
      }
    }
  }
  EXPECT_GT(solved, 0);
}

INSTANTIATE_TEST_SUITE_P(Flags, RandomRules,
                         testing::Combine(testing::Values(MoveSet::eight, MoveSet::eight_cut, MoveSet::eight_any,
                                                          MoveSet::four),
                                          testing::Range(0, 7)));

class RuleCommands : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.map", "type octile\nheight 2\nwidth 2\nmap\n.x\n@S\n");
    write("a.scen", "version 1\n0 a.map 2 2 0 0 1 1 2\n");
  }

  Row first_row(const std::string& arguments) {
    const Result result = shell("navbench run " + arguments + " --strict --paths -o r.csv");
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return rows_in("r.csv").at(0);
  }
};

TEST_F(RuleCommands, StepsArePricedAsWorkedOutOnPaper) {
  for (const auto& [flags, cost] :
       std::map<std::string, double>{{"", 3 + 3.5},
                                     {"--step-cost entered", 5 + 2},
                                     {"--moves 8-cut --diagonal-cost 1.5", 1.5 * (1 + 2) / 2},
                                     {"--moves 8-cut --diagonal-cost 1.5 --step-cost block", 1.5 * (1 + 2 + 5) / 3},
                                     {"--moves 8-cut --radius 0.1", 3 + 3.5}}) {
    const Row row = first_row("a.scen -a astar --costs .=1,x=5,S=2 " + flags);
    EXPECT_EQ(row.cost, cost) << flags;
    EXPECT_EQ(row.optimal_cost, cost) << flags;
    EXPECT_FALSE(row.optimal_length);
    EXPECT_EQ(shell("navbench verify r.csv a.scen --costs .=1,x=5,S=2 " + flags).exit_code, 0) << flags;
    EXPECT_NE(shell("navbench verify r.csv a.scen --costs .=1,x=5,S=3 " + flags).exit_code, 0) << flags;
  }
  EXPECT_EQ(first_row("a.scen -a astar --costs .=1,x=wall,S=2 --moves 8-cut").status, Status::no_path);
  EXPECT_EQ(first_row("a.scen -a astar --costs .=1,x=wall,S=2 --moves 8-any").moves, "8-any");
}

TEST_F(RuleCommands, CostsComeFromFilesAndSuites) {
  for (const std::string text :
       {". 1\nx 5\nS 2.5\n@ 0\n", "letter;cost\r\n.;1\r\nx;5\r\n\"S\";2,5\r\n;\r\n", "My costs\n.\t1\nx=5\nS,2.5"}) {
    write("s/costs.txt", text);
    EXPECT_EQ(first_row("a.scen -a jpsw --costs s/costs.txt").cost, 6.75) << text;
  }
  for (const std::string costs : {R"("costs.txt")", R"(".=1,x=5,S=2.5")", R"({".": 1, "x": 5, "S": 2.5})"}) {
    write("s/suite.json",
          R"({"scenarios": "../a.scen", "algorithms": "alt", "moves": 4, "step_cost": "entered", "costs": )" + costs +
              "}");
    EXPECT_EQ(first_row("s/suite.json").cost, 7.5) << costs;
  }
}

TEST_F(RuleCommands, ABadCostIsNamed) {
  write("costs.txt", ". 1\nS nan\n");
  for (const auto& [costs, message] :
       std::map<std::string, std::string>{{".=1,x=-1,S=1", "the cost of 'x' is '-1'"},
                                          {".=1,S=1", "a.map:5: the letter 'x' in column 2 has no cost"},
                                          {".=1,X=1,S=1", "the letter 'x'"},
                                          {".=1,.=2", "twice"},
                                          {"costs.txt", "costs.txt:2: the cost of 'S' is 'nan'"}}) {
    const Result result = shell("navbench run a.scen --costs " + costs);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_TRUE(mentions(result.err, message));
  }
}

TEST_F(RuleCommands, WhatCannotHonourARuleSaysSo) {
  EXPECT_TRUE(mentions(first_row("a.scen -a jps --costs .=1,x=5,S=2").note, "cannot honour --costs"));
  const Row row = first_row("\"$CASES/ring.map.scen\" --every 100 -a tra --moves 4");
  EXPECT_EQ(row.status, Status::unsupported);
  EXPECT_TRUE(mentions(row.note, "moves at any angle"));
  EXPECT_TRUE(mentions(shell("navbench run \"$CASES/ring.map.scen\" -a astar --moves 4 --strict").err,
                       "only under the default movement rule"));
}

TEST_F(RuleCommands, GeneratedTerrainChangesAndIsDrawn) {
  const Result result = shell(
      "C='--costs .=1,G=1.5,S=3,T=4,W=wall --moves 8-cut'; navbench generate map --kind terrain --size 60x50 -o t.map "
      "&& "
      "navbench generate scenario t.map $C --changes trees,buildings --edits 6 --edit-size 3 -o t.scen && "
      "navbench run t.scen $C -a astar,jpsw,pra --paths -o r.csv && navbench verify r.csv t.scen $C && "
      "navbench render t.map $C --field $(sed -n '/,ok,/{p;q}' r.csv | cut -d, -f6,7) -o t.svg");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(read_bytes(file("t.patch")), "SSS"));
  for (const std::string part : {"S costs 3", "class=\"field"}) EXPECT_TRUE(mentions(read_bytes(file("t.svg")), part));
}

}  // namespace
}  // namespace navbench
