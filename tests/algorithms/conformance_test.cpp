// What every registry row must pass. A new row joins by itself.

#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include "core/base/names.hpp"
#include "io/text/csv.hpp"
#include "lab/config/plan.hpp"
#include "lab/execute/scenario_run.hpp"
#include "lab/results/columns.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

std::vector<std::string> conformance_specs() {
  std::vector<std::string> specs = {"astar:h=euclidean",
                                    "astar:h=manhattan",
                                    "astar:h=chebyshev",
                                    "astar:h=zero",
                                    "astar:w=2",
                                    "astar:w=0.5",
                                    "astar:queue=heap:ties=high-g",
                                    "astar:w=2:reopen=true",
                                    "pra:queue=heap",
                                    "jpsw:landmarks=2",
                                    "ta:bounds=paper",
                                    "tra:bounds=paper",
                                    "tra:bounds=paper:f=1",
                                    "theta:vertices=centers",
                                    "theta:vertices=centers:lazy=true",
                                    "pra:k=1",
                                    "pra:k=16",
                                    "pra:widen=false",
                                    "alt:landmarks=3",
                                    "subgoal:index=ch",
                                    "subgoal:index=hub",
                                    "hpa:cluster=4:levels=3:smooth=rays",
                                    "hpa:cluster=5:levels=1:smooth=none",
                                    "theta:lazy=true",
                                    "ta:f=1",
                                    "ta:f=inf",
                                    "ta:defer=false",
                                    "tra:f=1",
                                    "tra:f=inf",
                                    "tra:defer=false:prune=false",
                                    "polyanya:filter=false",
                                    "hub:simd=false",
                                    "voronoi:widest=true"};
  for (const std::string& spec : registry_specs()) specs.push_back(spec);
  return specs;
}

// `reference` is a length or a status.
void expect_agreement(const Row& row, const Spec& spec, const std::string& reference) {
  const auto optimum = parse_real(reference);
  ASSERT_EQ(name_of(row.status), optimum ? "ok" : reference) << describe_query(row);
  if (!optimum) return;
  EXPECT_GE(row.length, *optimum - 1e-5) << describe_query(row);
  if (spec.algorithm().guarantee == "optimal") {
    EXPECT_EQ(row.proven, true) << describe_query(row);
  }
  if (row.proven == true) {
    EXPECT_NEAR(row.length.value_or(-1), *optimum, 1e-5) << describe_query(row);
  }
  if (row.optimal_length) {
    EXPECT_NEAR(*row.optimal_length, *optimum, 1e-5) << describe_query(row);
  }
}

// By column, then by query.
std::map<std::string, std::vector<std::string>> read_references(const std::filesystem::path& file) {
  std::map<std::string, std::vector<std::string>> references;
  for (CsvReader csv(TextFile(file), "grid"); csv.next_row();) {
    for (const std::string column : {"grid", "0", "0.49", "1.3", "3.1"}) {
      references[column].emplace_back(csv.field(csv.find_column(column).value()));
    }
  }
  return references;
}

struct Proofs {
  int solved = 0;
  int proven = 0;
  double length = 0;
  double optimum = 0;
};

Proofs check_against_references(const Spec& spec, const Selection& selection,
                                const std::filesystem::path& reference_dir) {
  TimingOptions method{.specs = {spec}, .radii = {}};
  for (const double radius : {0.0, 0.49, 1.3, 3.1}) {
    if (radius <= (spec.model() == Model::grid ? kRadiusOfOneCell : spec.algorithm().max_radius))
      method.radii.push_back(radius);
  }
  Proofs proofs;
  for (const PlannedScenario& planned : make_plan(selection).scenarios) {
    if (spec.algorithm().name == "gppc" && planned.maps[0].load().grid().has_thin_walls()) continue;
    auto references = read_references(reference_dir / planned.maps[0].file.filename().replace_extension(".csv"));

    for (const Row& row : ScenarioRun(planned, method).measure_part({}).rows) {
      expect_agreement(row, spec,
                       references[row.model == Model::grid ? "grid" : fmt::to_string(row.radius)].at(row.query));
      proofs.solved += row.status == Status::ok ? 1 : 0;
      proofs.proven += row.proven == true ? 1 : 0;
      proofs.length += row.length.value_or(0);
      proofs.optimum += row.optimal_length.value_or(0);
    }
  }
  return proofs;
}

// The total length of an algorithm's paths on the hard cases, over that of the optimal ones, may not pass this.
double max_length_ratio(const Spec& spec) {
  // By the spec, or else by the algorithm's name.
  static const std::map<std::string, double, std::less<>> kRatios = {{"astar:w=2", 1.02},
                                                                     {"astar:w=2:reopen=true", 1.02},
                                                                     {"astar:h=manhattan", 1.01},
                                                                     {"focal", 1.1},
                                                                     {"pra", 1.01},
                                                                     {"hpa", 1.01},
                                                                     {"hpa:cluster=5:levels=1:smooth=none", 1.1},
                                                                     {"hpa:cluster=4:levels=3:smooth=rays", 1.02},
                                                                     {"detour", 1.03},
                                                                     {"pra:k=1", 1.1},
                                                                     {"pra:widen=false", 1.06},
                                                                     {"ta", 1.01},
                                                                     {"tra", 1.01},
                                                                     {"tra:bounds=paper:f=1", 1.03},
                                                                     {"midpoint", 1.02},
                                                                     {"theta", 1.04},
                                                                     {"voronoi", 1.6},
                                                                     {"lrta", 1.5},
                                                                     {"rtaa", 1.5},
                                                                     {"tba", 1.2},
                                                                     {"dfs", 25}};
  const auto found =
      kRatios.find(kRatios.contains(spec.text()) ? std::string_view(spec.text()) : spec.algorithm().name);
  return found == kRatios.end() ? 1 + 1e-7 : found->second;
}

class Conformance : public testing::TestWithParam<std::string> {};

TEST_P(Conformance, HardCases) {
  const Proofs proofs = check_against_references(Spec(GetParam()), {.inputs = {kCasesDir}}, kCasesDir);
  EXPECT_GT(proofs.solved, 1500);
  EXPECT_LE(proofs.length / proofs.optimum, max_length_ratio(Spec(GetParam())));
  if (GetParam().ends_with("f=inf")) {
    EXPECT_GE(proofs.proven, 0.95 * proofs.solved);
  }
}

TEST_P(Conformance, AnswersDoNotDependOnEarlierQueries) {
  Random random(7);
  World world(random_tiles(random, 40, true), {Terrain::standard});
  const std::vector<Row> queries = random_queries(random, world.grid(), 60);
  TimingOptions method{.specs = {Spec(GetParam())}, .radii = {0, 0.4}, .with_paths = true, .with_optimum = false};
  const std::vector<Row> first = measure(world, queries, method);
  method.seed = 2;
  method.warmup = 1;
  const std::vector<Row> second = measure(world, queries, method);
  for (const Column& column : columns()) {
    for (std::size_t i = 0; i < first.size() && !column.name.ends_with("_ns"); ++i) {
      ASSERT_EQ(column.text(first[i]), column.text(second[i])) << column.name << ": " << describe_query(first[i]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, Conformance, testing::ValuesIn(conformance_specs()), [](const auto& spec) {
  std::string name = spec.param.substr(0, std::min(spec.param.find(":run="), spec.param.find(":lib=")));
  std::ranges::replace_if(
      name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
});

std::string brute_reference(const GridMap& map, const BrutePlane& plane, const Row& row, Endpoints endpoints) {
  const Cell start{static_cast<int>(row.start_x), static_cast<int>(row.start_y)};
  const Cell goal{static_cast<int>(row.goal_x), static_cast<int>(row.goal_y)};
  if (!map.walkable(start) || !map.walkable(goal)) return "invalid_endpoint";
  const double length = row.model == Model::grid ? brute_grid_length(map, start, goal)
                                                 : plane.length(start, goal, endpoints == Endpoints::corner);
  return std::isinf(length) ? "no_path" : fmt::to_string(length);
}

class RandomMaps : public testing::TestWithParam<int> {};

TEST_P(RandomMaps, EveryAlgorithmAgreesWithBruteForce) {
  Random random(GetParam());
  for (int round = 0; round < 12 && !HasFailure(); ++round) {
    SCOPED_TRACE(fmt::format("round {}", round));
    World world(random_tiles(random, 14, round % 4 == 0), {Terrain::standard});
    const BrutePlane plane(world.grid());
    const std::vector<Row> queries = random_queries(random, world.grid(), 30);
    TimingOptions method{.specs = parse_specs(conformance_specs()),
                         .endpoints = round % 3 == 0 ? Endpoints::center : Endpoints::corner};
    if (world.grid().has_thin_walls()) {
      std::erase_if(method.specs, [](const Spec& spec) { return spec.algorithm().name == "gppc"; });
    }
    std::map<std::pair<std::size_t, Model>, std::string> references;
    const std::vector<Row> rows = measure(world, queries, method);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::string& reference = references[{i / method.specs.size(), rows[i].model}];
      if (reference.empty()) reference = brute_reference(world.grid(), plane, rows[i], method.endpoints);
      expect_agreement(rows[i], method.specs[i % method.specs.size()], reference);
    }
  }
}

// Too large for the brute force. The runner holds each row against an exact algorithm, and each path against the
// checker.
TEST_P(RandomMaps, AlgorithmsAgreeWithEachOtherOnLargerMaps) {
  Random random(GetParam());
  for (const Endpoints endpoints : {Endpoints::center, Endpoints::corner}) {
    World world(random_tiles(random, 70), {Terrain::standard});
    const TimingOptions method{.specs = parse_specs({"astar,alt,jps+,subgoal,subgoal:index=ch,subgoal:index=hub,hpa:"
                                                     "cluster=6,pra:k=2,ta,tra,midpoint,theta,theta:lazy=true,hub"}),
                               .endpoints = endpoints};
    for (const Row& row : measure(world, random_queries(random, world.grid(), 100), method)) {
      ASSERT_EQ(row.status == Status::ok, row.optimal_length.has_value()) << describe_query(row);
      ASSERT_NE(row.status, Status::wrong) << describe_query(row);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomMaps, testing::Range(1, 9));

class RealMaps : public ProgramTest {
 protected:
  void SetUp() override {
    const char* const folder = std::getenv("NAVBENCH_DATA");
    if (folder == nullptr) GTEST_SKIP() << "set NAVBENCH_DATA to test on the benchmark maps";
    data = std::filesystem::absolute(folder);
  }

  std::filesystem::path data;
};

TEST_F(RealMaps, PublishedLengthsOfEveryPaperMap) {
  const Result result = shell(
      fmt::format("navbench run '{}/paper' --terrain hog -a jps --strict --every 20 --no-optimum", data.string()));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.err, "proven answers match"));
}

TEST_F(RealMaps, PublishedLengthsOfOtherGames) {
  const Result result =
      shell(fmt::format("navbench run '{}/other' -a astar,jps+,polyanya --strict --every 200", data.string()));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.err, "proven answers match"));
}

TEST_F(RealMaps, PlaneLengthsBesideCliffs) {
  const auto scenarios = data / "paper" / "scenarios";
  const Selection selection{
      .inputs = {scenarios / "wc3maps" / "losttemple.map.scen", scenarios / "bgmaps" / "AR0011SR.map.scen"},
      .rule = {Terrain::hog},
      .filter = {.every = 8}};
  for (const Spec& spec : parse_specs({"ta,tra,midpoint,hub,tangent,voronoi"})) {
    EXPECT_GT(check_against_references(spec, selection, data / ".." / "reference").solved, 300);
  }
}

TEST_F(RealMaps, PublishedLengthsOnAMesh) {
  const Result result = shell(
      fmt::format("navbench run '{}/mesh' -a polyanya,tangent,hub,tra,voronoi --strict --every 4", data.string()));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.err, "all 500 proven answers match"));
}

TEST_F(RealMaps, PublishedLengthsOnAChangingMap) {
  const Result result = shell(
      fmt::format("navbench run '{}/dynamic' -a astar,jps,jps+,pra,tra,polyanya --strict --every 20", data.string()));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_TRUE(mentions(result.err, "all 100 proven answers match"));
}

TEST_F(RealMaps, ReadyScaledMapIsExplained) {
  const Result result = shell(fmt::format("navbench run '{}/prescaled' -a jps", data.string()));
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_TRUE(mentions(result.err, "cliffs painted as blocked cells"));
  EXPECT_TRUE(mentions(result.err, "--terrain hog"));
}

}  // namespace
}  // namespace navbench
