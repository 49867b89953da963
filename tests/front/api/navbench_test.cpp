#include <thread>

#include <navbench/navbench.hpp>

#include "support/support.hpp"

namespace navbench {
namespace {

using Interface = ProgramTest;

TEST_F(Interface, FindsPaths) {
  write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.....\n...@.\n");
  write("a.scen", "version 1\n1 a.map 5 3 0 0 2 1 2.41421\n");
  Pathfinder pathfinder(Map(file("a.map")), "polyanya");
  const Route route = pathfinder.find_path({0, 0}, {4, 0});
  EXPECT_NEAR(route.length, std::hypot(2.5, 0.5) + 1 + std::sqrt(0.5), 1e-9);
  EXPECT_EQ(route.points.size(), 4U);
  EXPECT_EQ(pathfinder.find_path({0, 0}, {3, 0}).status, Route::Status::invalid_endpoint);
  EXPECT_THROW(Pathfinder(Map(file("a.map")), "polyanya", 1), std::runtime_error);
  EXPECT_THROW(Pathfinder(Map(file("a.map")), "tra", 2e6), std::runtime_error);
  EXPECT_THROW(Map(file("a.scen")), std::runtime_error);
}

TEST_F(Interface, TakesAndEditsACostForEachCell) {
  const std::array<double, 6> costs{1, 9, 3, 1, INFINITY, 1};
  Map map = Map::from_costs(3, 2, costs.data(), {.moves = "4"});
  Pathfinder pathfinder(map, "alt");
  EXPECT_EQ(pathfinder.find_path({0, 0}, {2, 0}).cost, 11);
  const double cheap = 0.25;
  map.edit_costs(1, 1, 1, 1, &cheap);
  EXPECT_EQ(pathfinder.find_path({0, 0}, {2, 0}).cost, 4.25);
  map.edit(1, 1, 1, 1, '@');
  EXPECT_EQ(pathfinder.find_path({0, 0}, {2, 0}).cost, 11);
  EXPECT_THROW(map.edit(1, 1, 1, 1, 'S'), std::runtime_error);
  EXPECT_THROW(Map::from_letters({".."}).edit_costs(0, 0, 1, 1, &cheap), std::runtime_error);
}

TEST_F(Interface, WalksAnUnknownMapAndFollowsItsEdits) {
  Map map = Map::from_letters({"....@.", ".@@@@.", "......"}, {.moves = "4"});
  Pathfinder agent(map, "dstar", Sight(1));
  EXPECT_EQ(agent.find_path({0, 0}, {5, 0}).length, 15);
  EXPECT_EQ(Pathfinder(map, "dstar", Sight(9)).find_path({0, 0}, {5, 0}).length, 9);
  map.edit(4, 0, 1, 1, '.');
  EXPECT_EQ(agent.find_path({0, 0}, {5, 0}).length, 5);
  EXPECT_THROW(Pathfinder(map, "dstar", Sight(0)), std::runtime_error);
}

TEST_F(Interface, TakesMapsFromMemoryAndMovementRules) {
  const std::array<std::uint8_t, 6> cells{1, 0, 1, 1, 1, 1};
  EXPECT_EQ(Pathfinder(Map::from_cells(3, 2, cells.data()), "jps").find_path({0, 0}, {2, 0}).length, 4);
  EXPECT_NEAR(
      Pathfinder(Map::from_cells(3, 2, cells.data(), {.moves = "8-cut"}), "jps").find_path({0, 0}, {2, 0}).length,
      std::sqrt(8), 1e-9);
  EXPECT_EQ(Pathfinder(Map::from_letters({".S.", "..."}, {.moves = "4", .costs = ".=1,S=9"}), "astar")
                .find_path({0, 0}, {2, 0})
                .length,
            4);
  const Map room = Map::from_polygons({{{0, 0}, {9, 0}, {9, 9}, {0, 9}}}, {{{4, 0}, {5, 0}, {5, 5}, {4, 5}}});
  EXPECT_NEAR(Pathfinder(room, "polyanya").find_path({1, 1}, {8, 1}).length, 11, 1e-6);
  EXPECT_THROW(Map::from_letters({".?"}), std::runtime_error);
  EXPECT_THROW(Map::from_letters({"..", "."}), std::runtime_error);
  EXPECT_THROW(Map(room).edit(0, 0, 1, 1, '@'), std::runtime_error);
}

TEST_F(Interface, TakesEndsAsTheyAre) {
  Map map = Map::from_letters({".....", "..@..", "....."});
  Pathfinder exact(map, "polyanya", 0, Ends::exact);
  EXPECT_NEAR(exact.find_path({0.25, 0.125}, {4.75, 0.125}).length, 4.5, 1e-6);
  EXPECT_NEAR(Pathfinder(map, "tra", 0.1, Ends::exact).find_path({0.3, 0.2}, {4.6, 0.2}).points.back().x, 4.6, 1e-6);
  map.edit(2, 0, 1, 3, '@');
  EXPECT_EQ(exact.find_path({0.25, 0.125}, {4.75, 0.125}).status, Route::Status::no_path);
  EXPECT_NEAR(exact.nearest_reachable({0.25, 0.125}, {4.75, 0.125}).x, 2, 1e-3);
  EXPECT_EQ(Pathfinder(map, "jps").nearest_reachable({0, 0}, {4, 1}).x, 1.5);
  EXPECT_THROW(map.edit(3, 0, 3, 1, '@'), std::runtime_error);
}

TEST_F(Interface, OnlyAPairOfIntegersNamesACell) {
  const Map map = Map::from_letters(std::vector<std::string>(6, "........"));
  for (const char* spec : {"polyanya", "tra", "theta"}) {
    const Route route = Pathfinder(map, spec).find_path({3.2, 4.7}, {7, 0});
    EXPECT_NEAR(route.points.front().x, 3.2, 1e-6) << spec;
    EXPECT_NEAR(route.points.front().y, 4.7, 1e-6) << spec;
    EXPECT_NEAR(route.points.back().x, 7.5, 1e-6) << spec;
  }
  EXPECT_EQ(Pathfinder(map, "astar").find_path({3.2, 4.7}, {7, 0}).points.front().x, 3.5);
}

TEST_F(Interface, ARouteHasItsCostAndWithoutAPathNeitherIsANumber) {
  Pathfinder pathfinder(Map::from_letters({".S.@."}, {.costs = ".=1,S=9"}), "astar");
  const Route route = pathfinder.find_path({0, 0}, {2, 0});
  EXPECT_EQ(std::pair(route.length, route.cost), std::pair(2.0, 10.0));
  const Route none = pathfinder.find_path({0, 0}, {4, 0});
  EXPECT_TRUE(std::isnan(none.length) && std::isnan(none.cost));
}

TEST_F(Interface, EditedMapsGiveThePathsOfFreshOnes) {
  Random random(3);
  std::vector<std::string> rows(20, std::string(24, '.'));
  Map map = Map::from_letters(rows);
  const std::vector<std::pair<std::string, double>> kinds{{"jps", 0},      {"jps+", 0},        {"astar", 0.8},
                                                          {"polyanya", 0}, {"tra:f=inf", 0.4}, {"tra:f=inf", 0}};
  std::vector<Pathfinder> kept;
  kept.reserve(kinds.size());
  for (const auto& [spec, radius] : kinds) kept.emplace_back(map, spec, radius);
  for (int edit = 0; edit < 40; ++edit) {
    const Cell at{random.between(0, 21), random.between(0, 18)};
    const char letter = random.chance(0.7) ? '@' : '.';
    map.edit(at.x, at.y, 3, 2, letter);
    for (const int y : {at.y, at.y + 1}) rows[y].replace(at.x, 3, 3, letter);
    const Location start{24 * random.fraction(), 20 * random.fraction()};
    const Location goal{24 * random.fraction(), 20 * random.fraction()};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const Route fresh =
          Pathfinder(Map::from_letters(rows), kinds[i].first, kinds[i].second).find_nearest_path(start, goal);
      const Route route = kept[i].find_nearest_path(start, goal);
      ASSERT_EQ(route.status, fresh.status) << kinds[i].first << edit;
      ASSERT_TRUE(std::isnan(fresh.length) || std::abs(route.length - fresh.length) < 1e-6) << kinds[i].first << edit;
    }
  }
}

TEST_F(Interface, ThreadsSearchWhileAnotherEdits) {
  Map map = Map::from_letters(std::vector<std::string>(9, std::string(9, '.')));
  const auto search = [&](const char* spec) {
    Pathfinder pathfinder(map, spec);
    for (int i = 0; i < 300; ++i) {
      const double length = pathfinder.find_path({0, 0}, {8, 0}).length;
      EXPECT_TRUE(length == 8 || length > 15) << length;
    }
  };
  const std::array threads{std::jthread(search, "jps"), std::jthread(search, "jps"), std::jthread(search, "tra")};
  for (int i = 0; i < 100; ++i) map.edit(4, 0, 1, 8, i % 2 == 0 ? '@' : '.');
}

}  // namespace
}  // namespace navbench
