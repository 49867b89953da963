#include "io/text/bytes.hpp"
#include "lab/results/ranking.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/summary.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

// Each query takes 1 ms by its clock, and some have a second more in which the thread does not run.
struct FakeMachine {
  static inline Nanoseconds now = 0;
  static inline Nanoseconds idle = 0;
  static inline std::int64_t waits = 0;
  static inline int losses = 0;  // of the core, in the next queries
  static inline bool sleeps = false;
  static inline bool remembers = false;
  static inline std::vector<double> goals;

  static Nanoseconds clock() { return now; }
  static Nanoseconds cpu_clock() { return now - idle; }
};

class OnFakeMachine final : public Planner {
 public:
  OnFakeMachine(World& /*world*/, const Settings& /*settings*/) {}
  Status find_path(const Query& query, const SearchClock& /*clock*/, Answer& answer) override {
    const bool is_known = FakeMachine::remembers && std::ranges::count(FakeMachine::goals, query.goal.x) > 0;
    const Nanoseconds pause = FakeMachine::losses-- > 0 || FakeMachine::sleeps ? 1'000'000'000 : 0;
    FakeMachine::now += (is_known ? 1000 : 1'000'000) + pause;
    FakeMachine::idle += pause;
    FakeMachine::waits += FakeMachine::sleeps ? 1 : 0;
    FakeMachine::goals.push_back(query.goal.x);
    answer.path.points = {query.start, query.goal};
    return Status::ok;
  }
};

class Clock : public testing::Test {
 protected:
  void SetUp() override {
    FakeMachine::losses = 0;
    FakeMachine::sleeps = FakeMachine::remembers = false;
  }

  // Two queries.
  std::vector<Row> run(TimingOptions options = {}, RunContext context = {}) {
    FakeMachine::goals.clear();
    options.specs.emplace_back(algorithm, "fake");
    options.clock = FakeMachine::clock;
    options.cpu_clock = FakeMachine::cpu_clock;
    options.count_waits = [] { return FakeMachine::waits; };
    engine::Map map({}, {TileMap(4, 1, Ground::land)});
    MapPlanners planners(map, options, std::move(context));
    std::vector<Row> rows = planners.measure(std::array{query_row({0, 0}, {2, 0}), query_row({0, 0}, {3, 0})});
    notes = planners.take_notes();
    return rows;
  }

  Algorithm algorithm{"fake", Model::grid, "", "", 0, {}, construct<OnFakeMachine>};
  TimingNotes notes;
};

TEST_F(Clock, ASampleThatLostItsCoreIsTakenAgainButNeverAtOnce) {
  for (const int losses : {0, 1, 2, 3}) {
    FakeMachine::losses = losses;
    for (const Row& row : run()) EXPECT_EQ(row.time_ns, 1'000'000);
    EXPECT_EQ(std::ranges::adjacent_find(FakeMachine::goals), FakeMachine::goals.end());
    EXPECT_EQ(notes.retaken, losses);
    EXPECT_EQ(notes.disturbed, 0);
  }
}

TEST_F(Clock, ASampleThatAlwaysLosesItsCoreStandsAndIsCounted) {
  FakeMachine::losses = 100;
  for (const Row& row : run()) {
    EXPECT_EQ(row.time_ns, 1'001'000'000);
    EXPECT_EQ(row.cpu_ns, 1'000'000);
  }
  EXPECT_EQ(notes.retaken, 6);
  EXPECT_EQ(notes.disturbed, 2);
}

TEST_F(Clock, TimeThatAnAlgorithmWaitsIsItsOwn) {
  FakeMachine::sleeps = true;
  for (const Row& row : run()) {
    EXPECT_EQ(row.time_ns, 1'001'000'000);
    EXPECT_EQ(row.cpu_ns, 1'000'000);
  }
  EXPECT_EQ(notes.retaken + notes.disturbed, 0);
}

TEST_F(Clock, ForeignCodeThatRemembersIsTimedByItsFirstPass) {
  algorithm.origin = Origin::plugin;
  for (const bool remembers : {false, true}) {
    FakeMachine::remembers = remembers;
    for (const std::size_t warmup : {0, 2}) {
      for (const Row& row : run({.warmup = warmup, .repeat = 5, .with_samples = true}, {.shares_process = true})) {
        EXPECT_EQ(row.time_ns, 1'000'000);
        EXPECT_EQ(row.samples_ns.size(), remembers ? 1U : 5U);
      }
      EXPECT_EQ(notes.warnings.size(), remembers ? 1U : 0U);
    }
  }
}

TEST_F(Clock, ASampleIsNotReplacedByARememberedOne) {
  algorithm.origin = Origin::plugin;
  FakeMachine::remembers = true;
  FakeMachine::losses = 1;
  for (const Row& row : run({}, {.shares_process = true})) EXPECT_GE(row.time_ns, 1'000'000);
  EXPECT_EQ(notes.disturbed, 1);
}

TEST_F(Clock, ARunGoesOnOnlyWhileItCannotRank) {
  run({.ranked_queries = 2});
  EXPECT_EQ(notes.passes, 1U) << "one spec has no rival";
  const Algorithm rival{"rival", Model::grid, "", "", 0, {}, construct<OnFakeMachine>};
  run({.specs = {Spec(rival, "rival")}});
  EXPECT_EQ(notes.passes, 1U);
  run({.specs = {Spec(rival, "rival")}, .ranked_queries = 2});
  EXPECT_EQ(notes.passes, 100U);
  EXPECT_EQ(TimingNotes::from(notes.to_json()).max_passes, 100U);
  // As one of many parts, it has its share of the work to do.
  run({.specs = {Spec(rival, "rival")}, .ranked_queries = 20});
  EXPECT_EQ(notes.passes, 15U);
}

TEST(Timing, WaitingForACoreDoesNotCountTowardsTheLimit) {
  FakeMachine::now = 0;
  const SearchClock::Delay delay = [] { return Nanoseconds{900}; };
  const SearchClock clock(200, nullptr, FakeMachine::clock, &delay);
  FakeMachine::now = 1000;
  EXPECT_FALSE(clock.expired());
  FakeMachine::now = 1101;
  EXPECT_TRUE(clock.expired());
}

TEST(Timing, ARunTooShortToRankNamesRepeat) {
  RankingCheck check;
  check.add(std::array{Row{.algorithm = "a", .time_ns = 10'000'000}, Row{.algorithm = "b", .time_ns = 11'000'000},
                       Row{.algorithm = "c", .time_ns = 90'000'000}});
  EXPECT_TRUE(mentions(check.warning(1).value_or(""), "rank a and b"));
  EXPECT_TRUE(mentions(check.warning(1).value_or(""), "--repeat"));
  EXPECT_FALSE(check.warning(20));
}

TEST(Timing, SpeedUpsIncludeUpdatesWhichAreGivenPerEdit) {
  Summary summary;
  for (const auto& [algorithm, time, update] : {std::tuple("astar", 9000, 2000), std::tuple("tra", 1000, 8000)}) {
    summary.add(
        {.query = 0, .algorithm = algorithm, .status = Status::ok, .time_ns = time, .update_ns = 0, .edits = 0});
    summary.add(
        {.query = 1, .algorithm = algorithm, .status = Status::no_path, .time_ns = 5, .update_ns = update, .edits = 4});
    summary.add(
        {.query = 2, .algorithm = algorithm, .status = Status::ok, .time_ns = time, .update_ns = 0, .edits = 0});
  }
  const Json tra = Json::parse(summary.table(Grouping::all).format(TableFormat::json))[1];
  EXPECT_EQ(tra["speedup"], 2);
  EXPECT_EQ(tra["update_per_edit_us"], 2);
  EXPECT_EQ(tra["no_path"], 1);
  EXPECT_EQ(tra["limit"], 0);
}

class Provenance : public ProgramTest {
 protected:
  // A byte at its end makes another program that does the same.
  void SetUp() override {
    shell("mkdir cases && cp \"$CASES\"/[b-h]*.map* cases && cp $(which navbench) other && echo >>other");
  }

  inline static const std::string kArguments = " run cases -a astar,tra --every 5 --paths";
};

TEST_F(Provenance, TwoProgramsAreNotMixedWithoutAWord) {
  shell("navbench" + kArguments + " --shard 0/2 -o 0.csv; ./other" + kArguments + " --shard 1/2 -o 1.csv");
  EXPECT_EQ(Json::parse(read_bytes(file("1.meta.json")))["meta"]["program_sha256"],
            shell("sha256sum other").out.substr(0, 64));
  shell("(ulimit -f 100; ./other" + kArguments + " -o r.csv)");
  for (const std::string& command :
       std::vector<std::string>{" summary 0.csv 1.csv", " merge 0.csv 1.csv -o all.csv", " summary all.csv",
                                kArguments + " -o r.csv --resume", " summary r.csv"}) {
    const Result result = shell("navbench" + command);
    EXPECT_EQ(result.exit_code, 0) << command;
    EXPECT_TRUE(mentions(result.err, "different builds")) << command;
  }
  EXPECT_FALSE(mentions(shell("navbench summary 0.csv 0.csv").err, "different builds"));
}

TEST_F(Provenance, AnUnfinishedRunOfVersionOneResumes) {
  shell(fmt::format(
      "cp '{}'/tests/lab/execute/unfinished/* . && mkdir u && cp \"$CASES\"/ring.map* \"$CASES\"/doors.map* u",
      kSourceDir.string()));
  const Row kept = rows_in("r.partial.csv").at(0);
  const std::string run = "navbench run u -a astar --every 100 -o r.csv --resume";
  EXPECT_TRUE(mentions(shell(run + " --moves 4").err, "the option moves is"));
  const Result result = shell(run);
  EXPECT_TRUE(mentions(result.err, "1 of 2 parts are done"));
  EXPECT_TRUE(mentions(result.err, "different builds"));
  EXPECT_EQ(rows_in("r.csv").at(0).time_ns, kept.time_ns);
  const std::string resumed = untimed("r.csv");
  shell("rm r.csv; " + run);
  EXPECT_EQ(resumed, untimed("r.csv"));
}

TEST_F(Provenance, RunsOfEveryAlgorithmDifferInTimesAlone) {
  shell("rm cases/forest.*");  // Its hub labels take seconds to build.
  std::string run = "navbench run cases --every 20 --radius 0,0.7 --paths --repeat 1";
  for (const std::string& name : built_in_names()) run += fmt::format(" -a {}", name);
  for (const int jobs : {1, 2, 3})
    ASSERT_EQ(shell(fmt::format("{0} --jobs {1} --seed {1} -o {1}.csv", run, jobs)).exit_code, 0);
  EXPECT_TRUE(untimed("1.csv") == untimed("2.csv"));
  EXPECT_TRUE(untimed("1.csv") == untimed("3.csv"));
}

}  // namespace
}  // namespace navbench
