#include "engine/index_cache.hpp"

#include <fstream>

#include <fmt/format.h>

#include "io/text/bytes.hpp"
#include "lab/results/result_reader.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

class SavedIndexes : public ProgramTest {
 protected:
  // The names of the indexes that were loaded.
  std::string run_loading(const std::string& options, const std::string& result) {
    const Result outcome = shell(fmt::format(
        "navbench run \"$CASES/doors.map.scen\" --every 5 --paths --no-optimum --index-cache saved {} -o {}", options,
        result));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    std::string names;
    const Json record = read_results(file(result), [](const Row&) {});
    for (const Json& index : record["indexes"])
      names += index.contains("load_ns") ? index["index"].get<std::string>() + ";" : "";
    return names;
  }
};

TEST_F(SavedIndexes, GiveTheSameRows) {
  for (const std::string spec :
       {"hub", "subgoal", "subgoal:index=ch", "subgoal:index=hub", "alt", "cpd", "tangent --radius 0.4", "voronoi"}) {
    shell("rm -rf saved");
    EXPECT_EQ(run_loading("-a " + spec, "built.csv"), "");
    EXPECT_NE(run_loading("-a " + spec, "loaded.csv"), "") << spec;
    EXPECT_EQ(untimed("built.csv"), untimed("loaded.csv")) << spec;
  }
}

TEST_F(SavedIndexes, BelongToOneRuleAndItsParameters) {
  for (const std::string options : {"alt", "alt:landmarks=3", "alt --moves 4", "alt --diagonal-cost 1.5",
                                    "alt --costs .=2,T=wall", "alt --radius 1", "tangent", "tangent --radius 0.2"})
    EXPECT_EQ(run_loading("-a " + options, "r.csv"), "") << options;
}

TEST_F(SavedIndexes, TwoRunsShareAFolder) {
  const std::string run = "navbench run \"$CASES\" --every 50 -a subgoal:index=ch,alt --index-cache saved --jobs 2 -o ";
  const Result result = shell(fmt::format("{0} 1.csv & {0} 2.csv; wait", run));
  EXPECT_FALSE(mentions(result.err, "saved")) << result.err;
  EXPECT_EQ(untimed("1.csv"), untimed("2.csv"));
}

TEST_F(SavedIndexes, AnyDamageEndsInARebuild) {
  const TileMap tiles = tiles_from({".....", ".@@..", "....."});
  int notices = 0;
  const auto is_loaded = [&] {
    World world(tiles, {});
    world.set_archive(std::make_shared<IndexCache>(file("saved"), [&](const std::string& remark) {
      notices += mentions(remark, "building that index again") ? 1 : 0;
    }));
    Spec("alt:landmarks=1").make_planner(world, 0);
    return world.reports().back().load_ns.has_value();
  };
  ASSERT_FALSE(is_loaded());
  ASSERT_TRUE(is_loaded());
  const std::filesystem::path saved = std::filesystem::directory_iterator(file("saved"))->path();
  const std::string whole = read_bytes(saved);
  Random random(1);
  for (std::size_t trial = 0; trial < whole.size() + 1000; ++trial) {
    std::string damaged = whole.substr(0, trial);
    if (trial >= whole.size()) damaged[random.below(whole.size())] ^= static_cast<char>(random.between(1, 255));
    std::ofstream(saved, std::ios::binary) << damaged;
    ASSERT_FALSE(is_loaded()) << trial;
    ASSERT_EQ(notices, static_cast<int>(trial) + 1);
  }
  EXPECT_TRUE(is_loaded());
}

TEST(BuildProgress, SpeaksAfterAWhileAndObeysAStop) {
  static Nanoseconds now = 0;
  std::stop_source source;
  std::string said;
  const BuildMonitor monitor{source.get_token(), [&](const std::string& remark) { said += remark; }};
  BuildProgress progress(monitor, "counting", 4, [] { return now; });
  progress.advance();
  EXPECT_EQ(said, "");
  now += 5'000'000'000;
  progress.advance();
  EXPECT_TRUE(mentions(said, "still counting"));
  EXPECT_TRUE(mentions(said, "2 of 4"));
  source.request_stop();
  EXPECT_THROW(progress.advance(), Interrupted);
}

}  // namespace
}  // namespace navbench
