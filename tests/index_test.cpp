#include <map>
#include <set>

#include "core/min_heap.hpp"
#include "grid/clique_hierarchy.hpp"
#include "grid/components.hpp"
#include "mesh/reduction.hpp"
#include "mesh/triangulation.hpp"
#include "support.hpp"

namespace navbench {
namespace {

std::map<std::string, std::uint64_t> counts_of(const IndexSize& size) {
  return {size.counts.begin(), size.counts.end()};
}

TEST(MinHeap, PopsInOrder) {
  Random random(1);
  MinHeap<int, int> heap;
  std::multiset<int> keys;
  for (int step = 0; step < 5000; ++step) {
    if (keys.empty() || random.chance(0.52)) {
      heap.push(*keys.insert(random.between(0, 50)), step);
    } else {
      ASSERT_EQ(heap.pop().key, keys.extract(keys.begin()).value());
    }
  }
}

TEST(Walls, CollinearOnesAreMerged) {
  EXPECT_EQ(trace_walls({tiles_from({"......", ".@@@@.", "......"}), Terrain::standard}).segments.size(), 8U);
  // The cliff splits the top and the bottom border.
  EXPECT_EQ(trace_walls({tiles_from({"0011", "0011", "0011"}), Terrain::standard}).segments.size(), 7U);
}

TEST(NavMesh, IsAConstrainedDelaunayTriangulationOfTheWalkableCells) {
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    World world(random_tiles(random, 30), Terrain::standard);
    const Mesh& mesh = world.index<NavMesh>().mesh();
    std::int64_t area = 0;
    for (const EdgeId edge : mesh.edges()) {
      const LatticePoint a = mesh.origin_point(edge);
      const LatticePoint b = mesh.tip_point(edge);
      const LatticePoint c = mesh.origin_point(previous(edge));
      ASSERT_GT(orientation(a, b, c), 0);
      area += orientation(a, b, c);
      if (mesh.is_wall(edge)) {
        ASSERT_EQ(mesh.wall_out(mesh.origin(edge)), edge);
        continue;
      }
      ASSERT_EQ(mesh.twin(mesh.twin(edge)), edge);
      ASSERT_EQ(mesh.origin(mesh.twin(edge)), mesh.tip(edge));
      const LatticePoint d = mesh.origin_point(previous(mesh.twin(edge)));
      ASSERT_LE(angle_between(real(a - c), real(b - c)) + angle_between(real(b - d), real(a - d)), 3.14159266);
    }
    // Doubled by the cross product, counted from three edges, and in quarter cells.
    EXPECT_EQ(area, 2 * 3 * 4 * static_cast<std::int64_t>(world.grid().walkable_count()));
  }
}

TEST(Reduction, HasTwoJunctionsForEachHoleButOne) {
  const auto reduce = [](const std::vector<std::string>& rows) {
    World world(tiles_from(rows), Terrain::standard);
    return counts_of(world.index<Reduction>().size());
  };
  EXPECT_EQ(reduce({"...@", ".@@@", "...."})["degree_2"], 0U);
  EXPECT_EQ(reduce({"...", ".@.", "..."})["degree_3"], 0U);
  EXPECT_EQ(reduce({"...", ".@.", "..."})["corridors"], 1U);
  EXPECT_EQ(reduce({".........", ".@..@..@.", ".........", "....@....", "........."})["degree_3"], 6U);
}

TEST(CliqueHierarchy, CellsShareAnAncestorExactlyWhenConnected) {
  Random random(4);
  for (int round = 0; round < 20; ++round) {
    World world(random_tiles(random, 30), Terrain::standard);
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
  World world(TileMap(16, 16, Ground::land), Terrain::standard);
  auto counts = counts_of(world.index<CliqueHierarchy>().size());
  EXPECT_EQ(counts["groups"], 64U + 16 + 4 + 1);
  EXPECT_EQ(counts["levels"], 5U);
}

TEST(World, ReportsWhoUsesEachIndex) {
  World world(tiles_from({"...", ".@.", "..."}), Terrain::standard);
  const Row query = query_row({0, 0}, {2, 2});
  measure(world, {&query, 1}, {.specs = parse_specs({"astar,ta,tra"}), .with_optimum = false});
  std::map<std::string, std::vector<std::string>> users;
  for (const IndexReport& report : world.reports()) users[report.name] = report.used_by;
  EXPECT_EQ(users["components"], std::vector<std::string>{"astar"});
  EXPECT_EQ(users["walls"], (std::vector<std::string>{"ta", "tra"}));
  EXPECT_EQ(users["reduction"], std::vector<std::string>{"tra"});
}

}  // namespace
}  // namespace navbench
