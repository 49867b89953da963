#include "io/text/bytes.hpp"
#include "lab/execute/ranking.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/summary.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

// Each query takes 1 ms by its clock, but for the next `losses`, during which the thread also loses its core for a
// second.
struct FakeMachine {
  static inline Nanoseconds now = 0;
  static inline Nanoseconds lost = 0;
  static inline int losses = 0;
  static inline std::vector<double> goals;

  static Nanoseconds clock() { return now; }
  static Nanoseconds cpu_clock() { return now - lost; }
};

class Interruptible final : public Planner {
 public:
  Interruptible(World& /*world*/, const Settings& /*settings*/) {}

  Status find_path(const Query& query, const SearchClock& /*clock*/, Answer& answer) override {
    const Nanoseconds loss = FakeMachine::losses-- > 0 ? 1'000'000'000 : 0;
    FakeMachine::now += 1'000'000 + loss;
    FakeMachine::lost += loss;
    FakeMachine::goals.push_back(query.goal.x);
    answer.path.points = {query.start, query.goal};
    return Status::ok;
  }
};

TimingNotes measure_with_losses(int losses) {
  static const Algorithm kAlgorithm{"fake", Model::grid, "", "", 0, {}, construct<Interruptible>};
  FakeMachine::losses = losses;
  FakeMachine::goals.clear();
  World world(TileMap(4, 1, Ground::land), {});
  const TimingOptions options{
      .specs = {Spec(kAlgorithm, "fake")}, .clock = FakeMachine::clock, .cpu_clock = FakeMachine::cpu_clock};
  MapPlanners planners(world, options, {});
  for (const Row& row : planners.measure(std::array{query_row({0, 0}, {2, 0}), query_row({0, 0}, {3, 0})})) {
    EXPECT_EQ(row.status, Status::ok);
    EXPECT_EQ(row.time_ns, 1'000'000);
  }
  EXPECT_EQ(std::ranges::adjacent_find(FakeMachine::goals), FakeMachine::goals.end());
  return planners.take_notes();
}

TEST(Timing, ASampleThatLostItsCoreIsTakenAgainButNeverAtOnce) {
  for (const int losses : {0, 1, 2, 3}) {
    const TimingNotes notes = measure_with_losses(losses);
    EXPECT_EQ(notes.retaken, losses);
    EXPECT_EQ(notes.corrected, 0);
  }
}

TEST(Timing, WhereEveryAttemptLosesItsCoreTheLossIsSubtracted) {
  const TimingNotes notes = measure_with_losses(100);
  EXPECT_EQ(notes.retaken, 6);
  EXPECT_EQ(notes.corrected, 2);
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
  std::string run = "navbench run cases --every 20 --radius 0,0.7 --paths";
  for (const std::string& name : built_in_names()) run += fmt::format(" -a {}", name);
  for (const int jobs : {1, 2, 3})
    ASSERT_EQ(shell(fmt::format("{0} --jobs {1} --seed {1} -o {1}.csv", run, jobs)).exit_code, 0);
  EXPECT_TRUE(untimed("1.csv") == untimed("2.csv"));
  EXPECT_TRUE(untimed("1.csv") == untimed("3.csv"));
}

}  // namespace
}  // namespace navbench
