#include "algorithms/grid/pra/clique_hierarchy.hpp"
#include "core/search/components.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

TEST(CliqueHierarchy, CellsShareAnAncestorExactlyWhenConnected) {
  Random random(4);
  for (int round = 0; round < 20; ++round) {
    World world(random_tiles(random, 30), {Terrain::standard});
    const auto& hierarchy = world.index<CliqueHierarchy>();
    std::map<GroupId, std::uint32_t> component_of_top;
    std::map<std::uint32_t, GroupId> top_of_component;
    for (const CellId cell : world.grid().ids()) {
      if (world.grid().moves(cell) == 0) continue;
      GroupId top = hierarchy.parent(cell);
      while (hierarchy.parent(top) != kNo<GroupId>) top = hierarchy.parent(top);
      const std::uint32_t component = world.index<Components>().of(cell);
      ASSERT_EQ(component_of_top.try_emplace(top, component).first->second, component);
      ASSERT_EQ(top_of_component.try_emplace(component, top).first->second, top);
    }
  }
}

TEST(CliqueHierarchy, OpenGroundShrinksFourfoldALevel) {
  World world(TileMap(16, 16, Ground::land), {Terrain::standard});
  auto counts = counts_of(world.index<CliqueHierarchy>().size());
  EXPECT_EQ(counts["groups"], 64U + 16 + 4 + 1);
  EXPECT_EQ(counts["levels"], 5U);
}

TEST(Pra, PartialRefinementReportsItsFirstPiece) {
  World world(colonnade(60), {Terrain::standard});
  EXPECT_TRUE(solve(world, "pra:k=4", {0, 0}, {0, 59}).first_time_ns);
  EXPECT_FALSE(solve(world, "pra", {0, 0}, {0, 59}).first_time_ns);
}

}  // namespace
}  // namespace navbench
