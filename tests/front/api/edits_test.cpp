// Edits through the installed interface.

#include <atomic>
#include <future>
#include <thread>

#include <navbench/navbench.hpp>

#include "engine/pathfinder.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using Edits = ProgramTest;

TEST_F(Edits, NameTheGroundOfAPicture) {
  write("a.ppm", "P3 3 1 255  255 255 255  0 0 255  255 255 255\n");
  Map map(file("a.ppm"), {}, {}, {.costs = "#ffffff=1,#0000ff=3,r=0.5"});
  Pathfinder pathfinder(map, "astar");
  const auto cost = [&] { return pathfinder.find_path({0, 0}, {2, 0}).cost; };
  EXPECT_EQ(cost(), 4);
  map.edit(1, 0, 1, 1, '@');
  EXPECT_TRUE(std::isnan(cost()));
  map.edit(1, 0, 1, 1, "#FFFFFF");
  EXPECT_EQ(cost(), 2);
  map.edit(1, 0, 1, 1, 'r');
  EXPECT_EQ(cost(), 1.5);
  map.edit(1, 0, 1, 1, "wall");
  EXPECT_TRUE(std::isnan(cost()));
  // Inside, 'a' stands for one of the colours.
  for (const char* const ground : {".", "a", "#00ff00", ""})
    EXPECT_TRUE(mentions(error_from([&] { map.edit(1, 0, 1, 1, ground); }), "#0000ff=3")) << ground;
}

TEST_F(Edits, NumberCellsAsQueriesDo) {
  ReadingOptions reading;
  reading.blocked = "Walls";
  reading.bounds = "2,1,5,4";
  Map map(kSourceDir / "examples/maps/level.tmx", {}, reading);
  Pathfinder pathfinder(map, "jps");
  map.edit(3, 2, 1, 1, '@');
  EXPECT_EQ(pathfinder.find_path({2, 1}, {3, 2}).status, Route::Status::invalid_endpoint);
  EXPECT_TRUE(mentions(error_from([&] { map.edit(0, 0, 1, 1, '@'); }), "starts at (2, 1)"));
}

TEST_F(Edits, KeepTheHeightOfTheGround) {
  write("a.map", "type octile-corner\nheight 2\nwidth 4\nmap\n2222\n2222\n....\n....\n");
  Map map(file("a.map"));
  Pathfinder pathfinder(map, "astar");
  for (const char letter : {'@', '.'}) map.edit(1, 0, 1, 1, letter);
  EXPECT_EQ(pathfinder.find_path({0, 0}, {2, 0}).length, 2);
}

// A map that was never edited has its exact ends on polygons, and an edited one on its cells.
TEST_F(Edits, ExactEndsGiveThePathsOfAFreshMap) {
  std::vector<std::pair<std::string, double>> kinds{{"polyanya", 0},   {"tra:f=inf", 0}, {"tra:f=inf", 0.3},
                                                    {"ta:f=inf", 0.7}, {"tangent", 0.5}, {"hub", 0}};
  const std::size_t exact_kinds = kinds.size();
  kinds.insert(kinds.end(), {{"midpoint", 0.3}, {"voronoi", 0.3}});
#ifdef NAVBENCH_HAS_DETOUR
  kinds.insert(kinds.end(), {{"detour", 0}, {"detour:tiles=2", 0}});
#endif
  Random random(5);
  std::vector<std::string> rows(14, std::string(17, '.'));
  Map map = Map::from_letters(rows);
  std::vector<Pathfinder> kept;
  kept.reserve(kinds.size());
  for (const auto& [spec, radius] : kinds) kept.emplace_back(map, spec, radius, Ends::exact);
  int partial = 0;
  for (int edit = 0; edit < 25; ++edit) {
    const Cell at{random.between(0, 14), random.between(0, 12)};
    const char letter = random.chance(0.7) ? '@' : '.';
    map.edit(at.x, at.y, 3, 2, letter);
    for (const int y : {at.y, at.y + 1}) rows[y].replace(at.x, 3, 3, letter);
    Map fresh_map = Map::from_letters(rows);
    fresh_map.prepare_for_edits(false);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      Pathfinder fresh(fresh_map, kinds[i].first, kinds[i].second, Ends::exact);
      for (int query = 0; query < 4; ++query) {
        SCOPED_TRACE(testing::Message() << kinds[i].first << ", edit " << edit << ", query " << query);
        // The first starts at a corner, which may be a wall's.
        const Location start =
            query == 0 ? Location{1.0 * at.x, 1.0 * at.y} : Location{17 * random.fraction(), 14 * random.fraction()};
        const Location goal{17 * random.fraction(), 14 * random.fraction()};
        const bool is_exact = i < exact_kinds;
        const Route expected = is_exact ? fresh.find_nearest_path(start, goal) : fresh.find_path(start, goal);
        const Route route = is_exact ? kept[i].find_nearest_path(start, goal) : kept[i].find_path(start, goal);
        // Detour's tiles of a polygon map are eroded a little, which may take a corner from them.
        if (kinds[i].first == "detour:tiles=2" && query == 0 && expected.status == Route::Status::limit) continue;
        ASSERT_EQ(route.status, expected.status);
        if (route.points.empty()) continue;
        partial += route.status == Route::Status::partial ? 1 : 0;
        ASSERT_NEAR(route.points.front().x, start.x, 1e-3);
        ASSERT_NEAR(route.points.back().y, expected.points.back().y, 1e-3);
        ASSERT_TRUE(!is_exact || std::abs(route.length - expected.length) < 1e-5) << route.length - expected.length;
      }
    }
  }
  EXPECT_GT(partial, 20);
}

TEST_F(Edits, TheFirstBuildsNothingWhereTheMapIsPrepared) {
  for (const engine::Ends ends : {engine::Ends::in_cells, engine::Ends::exact}) {
    engine::Map map({}, {TileMap(40, 40, Ground::land)});
    map.prepare_for_edits(true);
    EXPECT_TRUE(map.updates_in_place(Spec("ta"), 0.4));
    EXPECT_FALSE(map.updates_in_place(Spec("hub"), 0));
    engine::Pathfinder pathfinder(map, Spec("ta"), {.radius = 0.4, .ends = ends});
    map.edit({20, 0}, TileMap(1, 40));
    EXPECT_EQ(pathfinder.find({3.2, 3.2}, {30.7, 3.2}).status, Status::no_path);
    // A report is of the map as it was when the index was built.
    const std::vector<IndexReport> reports = pathfinder.placement().world().reports();
    EXPECT_EQ(counts_of(reports.front().size).at("cells"), 40U * 40);
  }
}

TEST_F(Edits, ThreadsThatSearchLaterWaitForAnEdit) {
  engine::EditLock lock;
  std::shared_lock searching(lock);
  std::atomic<bool> is_edited = false;
  const std::jthread editor([&] {
    const std::lock_guard alone(lock);
    is_edited = true;
  });
  // Searches get through until the editor has come to wait. The first that does not must see its edit.
  std::future<bool> sees_edit;
  for (int tries = 0; tries < 100; ++tries) {
    sees_edit = std::async(std::launch::async, [&] {
      const std::shared_lock later(lock);
      return is_edited.load();
    });
    if (sees_edit.wait_for(std::chrono::milliseconds(300)) == std::future_status::timeout) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  searching.unlock();
  EXPECT_TRUE(sees_edit.get());
}

TEST_F(Edits, ThreadsFindThePathsOfOneStateOrTheOther) {
  Map map = Map::from_letters(std::vector<std::string>(9, std::string(9, '.')));
  std::atomic<int> searches = 0;
  const auto search = [&](const std::stop_token& stop, const char* spec, double radius, Ends ends) {
    for (Pathfinder pathfinder(map, spec, radius, ends); !stop.stop_requested(); ++searches) {
      const Route route = pathfinder.find_nearest_path({0.5, 0.5}, {8.5, 0.5});
      EXPECT_TRUE(std::abs(route.length - 8) < 1e-6 || route.length > 15) << spec << route.length;
      EXPECT_EQ(pathfinder.find_nearest_path({0.5, 0.5}, {12.5, 0.5}).status, Route::Status::partial) << spec;
      if (searches % 64 == 0) pathfinder = Pathfinder(map, spec, radius, ends);
    }
  };
  const std::array threads{
      std::jthread(search, "jps+", 0, Ends::as_given), std::jthread(search, "polyanya", 0, Ends::exact),
      std::jthread(search, "tra", 0.3, Ends::exact), std::jthread(search, "tra", 0.3, Ends::exact)};
  for (int i = 0; i < 60; ++i) {
    for (const int before = searches; searches < before + 4;) std::this_thread::yield();
    map.edit(4, 0, 1, 8, i % 2 == 0 ? '@' : '.');
  }
}

}  // namespace
}  // namespace navbench
