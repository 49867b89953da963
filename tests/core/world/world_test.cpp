#include <map>

#include "core/world/walls.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

TEST(Walls, CollinearOnesAreMerged) {
  EXPECT_EQ(trace_walls({tiles_from({"......", ".@@@@.", "......"}), {Terrain::standard}}).segments.size(), 8U);
  // The cliff splits the top and the bottom border.
  EXPECT_EQ(trace_walls({tiles_from({"0011", "0011", "0011"}), {Terrain::standard}}).segments.size(), 7U);
}

TEST(World, ReportsWhoUsesEachIndex) {
  World world(tiles_from({"...", ".@.", "..."}), {Terrain::standard});
  const Row query = query_row({0, 0}, {2, 2});
  measure(world, {&query, 1}, {.specs = parse_specs({"astar,ta,tra"}), .with_optimum = false});
  std::map<std::string, std::vector<std::string>> users;
  for (const IndexReport& report : world.reports()) users[report.name] = report.used_by;
  EXPECT_EQ(users["components"], std::vector<std::string>{"astar"});
  EXPECT_EQ(users["walls"], (std::vector<std::string>{"ta", "tra"}));
  EXPECT_EQ(users["reduction"], std::vector<std::string>{"tra"});
}

class MemoryArchive final : public IndexArchive {
 public:
  std::optional<FixedArray<char>> load(const Key& key) override {
    const auto found = saved.find(std::string(key.name));
    if (found == saved.end()) return std::nullopt;
    return FixedArray(std::vector<char>(found->second.begin(), found->second.end()));
  }
  void store(const Key& key, std::string_view bytes) override {
    saved[std::string(key.name)] = bytes;
    ++stores;
  }

  std::map<std::string, std::string> saved;
  int stores = 0;
};

TEST(World, ASavedIndexIsLoadedAndGivesTheSameSearch) {
  const auto archive = std::make_shared<MemoryArchive>();
  const auto search = [&] {
    World world(tiles_from({".....", ".@@@.", "...@.", "@@@@."}), {});
    world.set_archive(archive);
    return solve(world, "alt", {2, 2}, {4, 3});
  };
  const Row built = search();
  const Row loaded = search();
  EXPECT_EQ(archive->stores, 1);
  EXPECT_EQ(loaded.length, 11);
  EXPECT_EQ(loaded.expanded, built.expanded);

  archive->saved.at("landmarks:8").pop_back();
  EXPECT_TRUE(mentions(search().note, "cut short"));
}

}  // namespace
}  // namespace navbench
