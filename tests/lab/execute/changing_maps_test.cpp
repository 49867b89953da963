// Maps that change.

#include <cstdlib>

#include <fmt/format.h>

#include "algorithms/grid/subgoal/editable_subgoal_graph.hpp"
#include "algorithms/plane/tra/reduction.hpp"
#include "core/base/names.hpp"
#include "core/navmesh/nav_mesh.hpp"
#include "io/text/text_file.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

std::size_t count_triangles(const Mesh& mesh) {
  std::size_t count = 0;
  for (const TriangleId triangle : mesh.triangles()) count += mesh.is_spare(triangle) ? 0 : 1;
  return count;
}

bool is_in_circle(LatticePoint a, LatticePoint b, LatticePoint c, LatticePoint point) {
  const auto lifted = [&](LatticePoint corner) { return dot(corner - point, corner - point); };
  return lifted(a) * orientation(point, b, c) + lifted(b) * orientation(point, c, a) +
             lifted(c) * orientation(point, a, b) >
         0;
}

// Its triangles tile the walkable cells, its walls are the grid's, and every other edge is locally Delaunay.
testing::AssertionResult is_constrained_delaunay(const NavMesh& nav, const GridMap& map) {
  const Mesh& mesh = nav.mesh();
  std::int64_t doubled_area = 0;
  double wall_length = 0;
  for (const EdgeId edge : mesh.edges()) {
    if (mesh.is_spare(triangle_of(edge))) continue;
    const LatticePoint a = mesh.origin_point(edge);
    const LatticePoint b = mesh.tip_point(edge);
    const LatticePoint c = mesh.origin_point(previous(edge));
    const auto fault = [&](const char* what) {
      return testing::AssertionFailure() << fmt::format("{} at {},{}", what, a.x / 2, a.y / 2);
    };
    if (orientation(a, b, c) <= 0) return fault("a triangle is turned over");
    if (edge == first_edge(triangle_of(edge))) doubled_area += orientation(a, b, c);
    if (mesh.is_wall(edge)) {
      wall_length += distance(a, b) / 2;
      if (mesh.wall_out(mesh.origin(edge)) != edge || nav.width(edge) >= 0) return fault("a wall is not filed");
      continue;
    }
    const EdgeId twin = mesh.twin(edge);
    if (mesh.twin(twin) != edge || mesh.origin(twin) != mesh.tip(edge)) return fault("twins differ");
    if (nav.width(edge) != distance(a, b)) return fault("a width is stale");
    if (is_in_circle(a, b, c, mesh.origin_point(previous(twin)))) return fault("an edge is not Delaunay");
  }
  double closed_sides = 0;
  for (const CellId cell : map.ids()) {
    if (!map.contains(map.cell(cell))) continue;
    if (map.walkable(cell)) closed_sides += 4 - std::popcount(map.moves(cell) & 0x0FU);
    const TriangleId found = nav.locate({2 * map.cell(cell).x + 1, 2 * map.cell(cell).y + 1});
    if (map.walkable(cell) != (found != kNo<TriangleId>))
      return testing::AssertionFailure() << "point location is stale";
  }
  if (doubled_area != 8 * static_cast<std::int64_t>(map.walkable_count()))
    return testing::AssertionFailure() << "the area is wrong";
  return wall_length == closed_sides ? testing::AssertionSuccess()
                                     : testing::AssertionFailure() << "the walls are wrong";
}

void edit_at_random(Random& random, EditedMaps& maps) {
  const TileMap patch = random_patch(random, maps.tiles());
  maps.edit({random.between(0, maps.tiles().width() - patch.width()),
             random.between(0, maps.tiles().height() - patch.height())},
            patch);
}

// Every algorithm on its own edited world, beside the truth.
class EditedWorlds {
 public:
  EditedWorlds(const TileMap& tiles, double radius)
      : options_{.specs =
                     parse_specs({"ta:f=inf,tra:f=inf,midpoint,astar,jps,jps+,subgoal,jpsw,pra,pra:k=2,alt,tangent",
                                  radius == 0 ? "polyanya,tra:bounds=paper" : "alt"}),
                 .radii = {radius}},
        maps_(tiles, {}, options_) {}

  const TileMap& tiles() const { return maps_.tiles(); }
  const NavMesh& mesh() { return maps_.first_world().index<NavMesh>(); }
  void write(const TileMap& patch, Cell at) { maps_.edit(at, patch); }

  void check(Random& random, int& solved) {
    World fresh(tiles(), {Terrain::standard});
    ASSERT_TRUE(is_constrained_delaunay(mesh(), fresh.grid()));
    for (const Row& row : maps_.measure(random_queries(random, fresh.grid(), 6))) {
      ASSERT_NE(name_of(row.status), "wrong") << describe_query(row) << keep_world(fresh);
      ASSERT_EQ(row.status == Status::ok, row.optimal_length.has_value()) << describe_query(row);
      solved += row.status == Status::ok ? 1 : 0;
    }
  }

 private:
  TimingOptions options_;
  EditedMaps maps_;
};

class RandomEdits : public testing::TestWithParam<double> {};

// NAVBENCH_EDITS sets how many edits each radius gets. A proven length that is not the fresh world's makes a row wrong.
TEST_P(RandomEdits, EditedIndexesAnswerLikeFreshOnes) {
  constexpr int kEditsPerMap = 50;
  const char* const wanted = std::getenv("NAVBENCH_EDITS");
  const int edits = wanted == nullptr ? 100 : std::atoi(wanted);
  int solved = 0;
  for (int round = 0; round * kEditsPerMap < edits; ++round) {
    Random random(round + 1);
    const TileMap first = round % 5 == 1 ? TileMap(30, 24, Ground::land) : random_tiles(random, 36);
    EditedWorlds worlds(first, GetParam());
    const std::size_t first_count = count_triangles(worlds.mesh().mesh());
    std::vector<std::pair<TileMap, Cell>> undoing;
    for (int edit = 0; edit < kEditsPerMap; ++edit) {
      SCOPED_TRACE(fmt::format("round {}, edit {}", round, edit));
      const TileMap patch = random_patch(random, first);
      const Cell at{random.between(0, first.width() - patch.width()),
                    random.between(0, first.height() - patch.height())};
      TileMap& covered = undoing.emplace_back(patch, at).first;
      CellBox{{0, 0}, {patch.width(), patch.height()}}.for_each(
          [&](Cell cell) { covered.at(cell.x, cell.y) = worlds.tiles().at(at.x + cell.x, at.y + cell.y); });
      worlds.write(patch, at);
      ASSERT_NO_FATAL_FAILURE(worlds.check(random, solved));
    }
    for (; !undoing.empty(); undoing.pop_back()) worlds.write(undoing.back().first, undoing.back().second);
    ASSERT_NO_FATAL_FAILURE(worlds.check(random, solved));
    EXPECT_EQ(count_triangles(worlds.mesh().mesh()), first_count);
  }
  EXPECT_GT(solved, edits);
}

INSTANTIATE_TEST_SUITE_P(Radii, RandomEdits, testing::Values(0.0, 0.5, 0.8, 1.3));

// It outgrows the squares that locate points, and its polygons are numbered again many times.
TEST(EditedIndexes, AnOpenMapThatFillsUp) {
  Random random(9);
  EditedWorlds worlds(TileMap(48, 40, Ground::land), 0);
  int solved = 0;
  for (int edit = 1; edit <= 400; ++edit) {
    const TileMap patch = edit % 4 == 0 ? TileMap(2, 2, Ground::land) : TileMap(1, 1);
    worlds.write(patch, {random.between(0, 46), random.between(0, 38)});
    if (edit % 25 != 0) continue;
    ASSERT_NO_FATAL_FAILURE(worlds.check(random, solved)) << edit;
  }
  EXPECT_GT(count_triangles(worlds.mesh().mesh()), 1000U);
  EXPECT_GT(solved, 500);
}

// The sets of edges are the same, by their cells.
TEST(EditedIndexes, TheSubgoalGraphIsThatOfAFreshBuild) {
  const auto edges_of = [](const SubgoalGraph& graph) {
    std::multiset<std::array<int, 4>> edges;
    for (const SubgoalId tail : graph.subgoals()) {
      for (const auto [head, bend] : graph.edges(tail))
        edges.insert({graph.cell(tail).x, graph.cell(tail).y, graph.cell(head).x, graph.cell(head).y});
    }
    return edges;
  };
  const TimingOptions options{.specs = {Spec("subgoal")}};
  for (const MoveSet moves : {MoveSet::eight, MoveSet::eight_cut, MoveSet::eight_any, MoveSet::four}) {
    Random random(static_cast<int>(moves));
    const TileMap first = random_tiles(random, 90);
    EditedMaps edited(first, {.moves = moves}, options);
    for (int edit = 0; edit < 25; ++edit) {
      edit_at_random(random, edited);
      World fresh(edited.tiles(), {.moves = moves});
      ASSERT_EQ(edges_of(edited.first_world().index<EditableSubgoalGraph>()), edges_of(fresh.index<SubgoalGraph>()))
          << edit;
    }
  }
}

TEST(EditedIndexes, TheReductionIsThatOfAFreshBuildOnTheSameMesh) {
  const TimingOptions options{.specs = {Spec("tra")}};
  Random random(3);
  EditedMaps edited(random_tiles(random, 50), {}, options);
  for (int edit = 0; edit < 300; ++edit) {
    edit_at_random(random, edited);
    World& world = edited.first_world();
    const Mesh& mesh = world.index<NavMesh>().mesh();
    const auto& repaired = world.index<Reduction>();
    const Reduction fresh(world);
    for (const EdgeId edge : mesh.edges()) {
      const Reduction::Place& place = repaired.place(triangle_of(edge));
      ASSERT_EQ(place.degree, fresh.place(triangle_of(edge)).degree) << edit;
      ASSERT_EQ(repaired.position(edge).corridor == kNo<CorridorId>, fresh.position(edge).corridor == kNo<CorridorId>)
          << edit;
      if (place.to_root == kNo<EdgeId>) continue;
      ASSERT_EQ(place.root, repaired.place(triangle_of(place.to_root)).root) << edit;
      ASSERT_EQ(place.depth, repaired.place(triangle_of(place.to_root)).depth + 1) << edit;
    }
    ASSERT_LE(repaired.step_count(), 3 * fresh.step_count() + mesh.triangle_count());
  }
}

TEST(EditedIndexes, TheFastAlgorithmsBuildNothingAgain) {
  const engine::Map map({}, {TileMap(1, 1)});
  for (const std::string spec : {"polyanya", "tra", "tra:bounds=paper", "jps+", "subgoal", "jpsw", "alt"})
    EXPECT_TRUE(map.updates_in_place(Spec(spec), 0)) << spec;
  for (const std::string spec : {"hub", "subgoal:index=ch", "polyanya:landmarks=true"})
    EXPECT_FALSE(map.updates_in_place(Spec(spec), 0)) << spec;
  MovementRule without_land;
  without_land.costs.set('S', 2);
  EXPECT_TRUE(Spec("alt").updates_in_place(without_land, 0));
  EXPECT_FALSE(Spec("jps").updates_in_place(without_land, 0));
}

#ifdef NAVBENCH_HAS_DETOUR
// Erosion may take a passage or an end, but no path may be illegal, and no answer false.
TEST_P(RandomEdits, DetoursTileCacheIsNeverWrong) {
  const char* const wanted = std::getenv("NAVBENCH_EDITS");
  const TimingOptions options{.specs = parse_specs({"detour:tiles=2,detour:tiles=8"}), .radii = {GetParam()}};
  std::map<Status, int> counts;
  for (int round = 0; round < (wanted == nullptr ? 3 : std::atoi(wanted) / 10); ++round) {
    Random random(round);
    EditedMaps edited(random_tiles(random, 50, round % 3 > 0), {}, options);
    for (int edit = 0; edit < 10; ++edit) {
      edit_at_random(random, edited);
      for (const Row& row : edited.measure(random_queries(random, GridMap(edited.tiles(), {}), 8))) {
        ASSERT_NE(name_of(row.status), "wrong") << describe_query(row) << " in round " << round << ", edit " << edit;
        ++counts[row.status];
      }
    }
  }
  EXPECT_GT(counts[Status::ok], 0);
  EXPECT_EQ(counts[Status::unsupported], 0);
  EXPECT_LE(counts[Status::limit], GetParam() == 0 ? 0 : counts[Status::ok]);
}
#endif

class ChangingScenarios : public ProgramTest {
 protected:
  // A wall goes up across the map, and then gets a door at its far end.
  void SetUp() override {
    write("w.patch",
          "type patch\npatches 2\npatch 0\nheight 3\nwidth 1\nmap\n@\n@\n@\npatch 1\nheight 1\nwidth 1\nmap\n.\n");
    write(
        "w.scen",
        kHeader +
            "Q 0 0 0 4 0 4 4\nP 1 0 2 0\nQ 1 0 0 4 0 -1 -1\nP 2 1 2 2\nQ 2 0 0 4 0 5.2426 6.8284\nQ 2 0 0 2 0 -1 -1\n");
  }

  inline static const std::string kHeader =
      "version 2\nheight 3\nwidth 5\ncost 2 aa-ncc 8c-ncc\npatch w.patch\ncommands\n";
};

TEST_F(ChangingScenarios, EveryAlgorithmSeesTheMapAsItThenStands) {
  for (const std::string& spec : registry_specs()) {
    for (const std::string way : {"in-place --repeat 2", "rebuild"}) {
      const Result result = shell(fmt::format("navbench run w.scen -a '{}' --strict -o r.csv --update {}", spec, way));
      ASSERT_EQ(result.exit_code, 0) << spec << result.err;
      const auto rows = rows_in("r.csv");
      std::string statuses;
      for (const Row& row : rows) statuses += fmt::format("{} ", name_of(row.status));
      EXPECT_EQ(statuses, "ok no_path ok invalid_endpoint ") << spec;
      EXPECT_NEAR(rows.at(2).optimal_length.value(),
                  rows[2].model == Model::grid ? 4 + 2 * std::sqrt(2) : 1 + 3 * std::sqrt(2), 1e-6);
      EXPECT_EQ(rows[0].update_ns, 0);
      EXPECT_GT(rows[1].update_ns, 0);
      EXPECT_EQ(rows[3].update_ns, 0);
    }
  }
}

TEST_F(ChangingScenarios, NoFilterSkipsAPatch) {
  for (const std::string filter : {"--every 2", "--buckets 2-2"}) {
    const Result result = shell("navbench run w.scen -a astar --strict --paths -o r.csv " + filter);
    EXPECT_TRUE(mentions(result.err, "all 2 proven answers match"));
    EXPECT_TRUE(mentions(shell("navbench verify r.csv w.scen").err, "0 of 2 rows are wrong"));
  }
}

TEST_F(ChangingScenarios, ABadPatchNamesItsLine) {
  for (const auto& [command, cause] : std::map<std::string, std::string>{{"P 0 7 0 0", "has no patch 7"},
                                                                         {"P 0 0 2 1", "outside the 5x3 map"},
                                                                         {"P 0 1 -1 0", "outside"},
                                                                         {"P 0 1", "expected 5 fields"},
                                                                         {"X 0", "unknown command"}}) {
    write("bad.scen", kHeader + command + "\n");
    const Result result = shell("navbench run bad.scen");
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_TRUE(mentions(result.err, "bad.scen:7: "));
    EXPECT_TRUE(mentions(result.err, cause));
  }
}

TEST_F(ChangingScenarios, EditEveryMixesEditsIntoAMapsQueries) {
  const Result result = shell(
      "navbench generate map --size 48x48 -o d.map && "
      "navbench run d.map --edit-every 3 --queries 30 --repeat 1 --strict --paths --save-scenario d.scen -o r.csv");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  for (const std::string part : {"counting one edit in 3 queries", "; worst edit ", "µs at worst"})
    EXPECT_TRUE(mentions(result.out, part));
  for (const Row& row : rows_in("r.csv")) {
    EXPECT_EQ(row.edits, row.query > 0 && row.query % 3 == 0 ? 1 : 0) << row.query;
    EXPECT_NE(row.algorithm, "hub");
  }
  EXPECT_EQ(shell("navbench verify r.csv d.scen").exit_code, 0);

  const Result rare = shell("navbench run d.map --edit-every 5000 --queries 18 --repeat 1 -o r.csv");
  EXPECT_TRUE(
      mentions(rare.err, "drew 8 edits for 18 queries with seed 1; their time is weighed as for one edit in 5000"));
  EXPECT_EQ(std::ranges::count(rows_in("r.csv"), "hub", &Row::algorithm), 18);
  EXPECT_TRUE(mentions(shell("navbench run d.scen --edit-every 2").err, "give the scenario's map"));
}

TEST_F(ChangingScenarios, GeneratedOnesPassStrict) {
  const Result result = shell(
      "navbench generate map --kind forest --size 96x96 -o f.map && "
      "navbench generate scenario f.map --changes trees,buildings,doors --edits 15 --per-edit 2 --edit-size 5 -o "
      "s/f.scen && "
      "navbench run s -a astar,tra --update rebuild --strict");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.err, "all 32 proven answers match"));
}

}  // namespace
}  // namespace navbench
