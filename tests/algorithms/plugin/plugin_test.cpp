#include <fmt/format.h>

#include "core/base/names.hpp"
#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

class Plugins : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.map", "type octile\nheight 3\nwidth 8\nmap\n........\n..@.....\n........\n");
    write("a.scen", "version 1\n0 a.map 8 3 0 2 7 2 7\n0 a.map 8 3 0 0 7 0 7\n0 a.map 8 3 7 2 3 2 4\n");
    ASSERT_EQ(shell("cp '" NAVBENCH_PLUGIN_DIR "'/*.so .").exit_code, 0);
  }

  // The faulty one's rows, after making sure that astar has lost none.
  std::vector<Row> run_beside_astar(const std::string& spec, const std::string& before = "") {
    last = shell(fmt::format("{} navbench run a.scen -a astar,plugin:lib={} -o r.csv", before, spec));
    std::vector<Row> rows = rows_in("r.csv");
    EXPECT_EQ(
        std::erase_if(
            rows, [](const Row& row) { return row.algorithm == "astar" && row.status == Status::ok && row.time_ns; }),
        3U)
        << spec;
    return rows;
  }

  // The command that `conformance` printed for its first fault.
  static std::string replay_in(const Result& result) {
    const std::size_t command = result.err.find(": navbench ") + 2;
    return result.err.substr(command, result.err.find('\n', command) - command);
  }

  Result last;
};

// A time can only be longer than the delay, however busy the machine is.
TEST_F(Plugins, TimeSpentAsleepOrOnAnotherThreadCounts) {
  for (const Row& row : run_beside_astar("faulty_plugin.so:fault=sleep:always=1")) EXPECT_GE(row.time_ns, 2'000'000);
  for (const Row& row : run_beside_astar("faulty_plugin.so:fault=thread:always=1")) {
    EXPECT_GE(row.time_ns, 2'000'000);
    EXPECT_GE(row.cpu_ns, 1'000'000);
    EXPECT_FALSE(row.memory_bytes) << "it reports none";
  }
}

TEST_F(Plugins, TheExamplesConform) {
  EXPECT_EQ(shell("navbench conformance --maps 4 -a plugin:lib=weighted_astar.so:w=1.5").exit_code, 0);
  const Result result = shell(
      "navbench conformance --maps 5 --check obstacles 'large discs' 'block costs' 'changing maps' -a "
      "plugin:lib=wavefront.so,plugin:lib=wrapped.so:inner=jps");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_TRUE(mentions(result.out, "not taken: it takes all ground to cost the same"));
  EXPECT_FALSE(std::filesystem::exists(file("navbench-conformance")));
}

TEST_F(Plugins, ConformanceFindsAnAlgorithmThatRemembers) {
  const Result result =
      shell("navbench conformance --maps 1 --check 'order of queries' -a plugin:lib=faulty_plugin.so:fault=remember");
  EXPECT_TRUE(mentions(result.err, "depends on the queries before it"));
  EXPECT_TRUE(mentions(shell(replay_in(result)).err, "depends on the queries before it"));
}

TEST_F(Plugins, ConformanceKeepsItsMapsApartFromTheUsersFiles) {
  write("kept/flat/0.map", "mine");
  for (int run = 0; run < 2; ++run) {
    const Result result =
        shell("navbench conformance --maps 3 --check obstacles --keep kept -a plugin:lib=faulty_plugin.so");
    EXPECT_TRUE(mentions(replay_in(result), "navbench run kept/flat-2/"));
    EXPECT_EQ(shell(replay_in(result)).exit_code, 1);
  }
  EXPECT_EQ(shell("ls kept; cat kept/flat/*").out, "flat\nflat-2\nmine");
  EXPECT_TRUE(mentions(shell("navbench conformance -a astar --check 'long path'").err, "'long paths'"));
}

struct PlantedBug {
  std::string name;
  std::string check;  // the one that finds it, with any further options
  bool needs_earlier_queries = false;

  friend std::ostream& operator<<(std::ostream& out, const PlantedBug& bug) { return out << bug.name; }
};

class EverydayBug : public Plugins, public testing::WithParamInterface<PlantedBug> {};

TEST_P(EverydayBug, FailsConformanceAndItsReplay) {
  const auto& [bug, check, needs_earlier_queries] = GetParam();
  const Result result = shell(
      fmt::format("navbench conformance -a plugin:lib=buggy_astar.so:bug={} --timeout 60 --check {}", bug, check));
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(mentions(result.out, "FAILED"));
  EXPECT_TRUE(mentions(replay_in(result), needs_earlier_queries ? "navbench conformance " : "navbench run "));
  const Result again = shell(replay_in(result));
  EXPECT_EQ(again.exit_code, 1) << again.err;
  if (needs_earlier_queries) {
    EXPECT_EQ(again.err, result.err);
  }
}

INSTANTIATE_TEST_SUITE_P(Plugins, EverydayBug,
                         testing::Values(PlantedBug{"manhattan", "obstacles"},
                                         PlantedBug{"open-list-kept", "obstacles", true},
                                         PlantedBug{"cell-in-16-bits", "'large maps' --maps 1"},
                                         PlantedBug{"open-list-of-1024", "'large maps' --maps 1"},
                                         PlantedBug{"coordinate-in-10-bits", "'large maps' --maps 5"},
                                         PlantedBug{"path-of-4096", "'long paths'"},
                                         PlantedBug{"infinity-is-99999", "'long paths'"},
                                         PlantedBug{"counter-in-8-bits", "'long sequences'", true},
                                         PlantedBug{"counter-in-16-bits", "'long sequences'", true},
                                         PlantedBug{"counter-skips-zero", "'long sequences'", true}),
                         [](const auto& planted) {
                           std::string name = planted.param.name;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST_F(Plugins, AFaultCostsOneRowAndSaysHowToReplayIt) {
  for (const auto& [fault, note] : std::map<std::string, std::string>{{"crash", "crashed (Aborted)"},
                                                                      {"exit", "ended the process"},
                                                                      {"hang:wait=1", "hung for 1 s"},
                                                                      {"throw", "threw an exception: no luck"},
                                                                      {"detour", "the guarantee is broken"},
                                                                      {"give-up", "says that there is no path"},
                                                                      {"no-points", "gave no points"}}) {
    const std::vector<Row> rows = run_beside_astar("faulty_plugin.so:fault=" + fault);
    EXPECT_EQ(rows.at(1).status, note.starts_with("hung") ? Status::limit : Status::wrong) << fault;
    EXPECT_EQ(std::ranges::count(rows, Status::ok, &Row::status), 2) << fault;
    EXPECT_TRUE(mentions(rows[1].note, note));
    EXPECT_TRUE(mentions(last.err, note));
    EXPECT_TRUE(mentions(shell("rm -f replay.svg; " + rows[1].replay).out, note));
    EXPECT_TRUE(mentions(read_bytes(file("replay.svg")), "class=\"start"));
  }
  run_beside_astar("faulty_plugin.so:fault=crash");
  EXPECT_TRUE(mentions(last.err, "fault=crash, on the map a.map, at query 1 of a.scen: crashed"));
  EXPECT_EQ(last.exit_code, 1);
  EXPECT_TRUE(mentions(shell("navbench path a.map --from 0,0 --to 7,0 -a plugin:lib=faulty_plugin.so:fault=crash").out,
                       "crashed"));
}

TEST_F(Plugins, ACutCornerIsWrong) {
  EXPECT_TRUE(mentions(run_beside_astar("faulty_plugin.so:fault=corner").at(1).note, "corner"));
}

TEST_F(Plugins, OtherFaultsLeaveTheOthersAlone) {
  EXPECT_EQ(run_beside_astar("faulty_plugin.so:fault=crash-in-build").at(2).note,
            "crashed (Aborted) while building its index");
  EXPECT_EQ(run_beside_astar("faulty_plugin.so:fault=refuse").at(0).status, Status::unsupported);
  EXPECT_EQ(run_beside_astar("faulty_plugin.so:fault=slow --timeout 0.2").at(1).status, Status::limit);
  EXPECT_EQ(last.exit_code, 0);
  EXPECT_FALSE(mentions(shell("navbench run a.scen -a plugin:lib=faulty_plugin.so:fault=print -o -").out, "noise"));

  std::string many = "version 1\n";
  for (int i = 0; i < 30; ++i) many += "0 a.map 8 3 0 0 7 0 7\n";
  write("many.scen", many);
  shell("navbench run many.scen -a plugin:lib=faulty_plugin.so:fault=crash -o r.csv");
  EXPECT_EQ(std::ranges::count(rows_in("r.csv"), Status::wrong, &Row::status), 10);
  EXPECT_EQ(std::ranges::count(rows_in("r.csv"), Status::limit, &Row::status), 20);
}

TEST_F(Plugins, AFileThatCannotBeUsedSaysWhy) {
  write("text.so", "not a library at all, but long enough to have had a header if it were one\n");
  shell("head -c 5000 faulty_plugin.so >cut.so");
  for (const auto& [library, loading, message] : std::vector<std::array<std::string, 3>>{
           {"text.so", "", "text.so: this is no shared library"},
           {"cut.so", "", "cut.so: this "},
           {NAVBENCH_LIBRARY, "", "does not define navbench_plugin()"},
           {"faulty_plugin.so:fault=x", "version", "is for version 99 of plugin.h, but this navbench has version 3"},
           {"faulty_plugin.so", "crash", "crashed (Aborted) while it was loaded"},
           {"faulty_plugin.so", "bound", "its bound is 0.5"}}) {
    EXPECT_EQ(run_beside_astar(library, "FAULT_IN_LOADING=" + loading).at(0).status, Status::unsupported);
    EXPECT_TRUE(mentions(last.err, message));
    EXPECT_EQ(last.exit_code, 2);
  }
  EXPECT_TRUE(mentions(shell("navbench run a.scen -a plugin:lib=weighted_astar.so:v=2").err, "unknown parameter 'v'"));
}

TEST_F(Plugins, ACrashInTheRunsOwnProcessIsNamedAndResumedPast) {
  const std::string run =
      "navbench run a.scen -a astar,plugin:lib=faulty_plugin.so:fault=crash --isolate none -o r.csv";
  EXPECT_TRUE(mentions(shell(run).err, "fault=crash crashed, on the map a.map, at query 1 of a.scen"));
  EXPECT_EQ(shell(run + " --resume").exit_code, 1);
  EXPECT_EQ(std::ranges::count(rows_in("r.csv"), Status::ok, &Row::status), 5);
  EXPECT_EQ(shell("ls r.*").out, "r.csv\nr.meta.json\n");
}

TEST_F(Plugins, SeeTheMeshAndSweepInSuitesWithJobs) {
  // Eight walls, and each corner of the obstacle splits two of the border's.
  EXPECT_EQ(counter_text(run_beside_astar("faulty_plugin.so", "FAULT_IN_LOADING=plane").at(0), "size"), "16");
  write("s/suite.json",
        R"({"scenarios": "../a.scen", "algorithms": {"name": "plugin", "lib": "../weighted_astar.so", "w": [1, 2]}})");
  ASSERT_EQ(shell("navbench run s/suite.json --jobs 2 -o r.json").exit_code, 0);
  const std::vector<Row> rows = rows_in("r.json");
  EXPECT_EQ(rows.at(0).proven, true);
  EXPECT_EQ(rows.at(1).proven, false);
  EXPECT_EQ(counter_text(rows[1], "stale_entries"), "0");
}

TEST_F(Plugins, IsolationChangesNoRow) {
  const std::string run = "navbench run \"$CASES/cliff.map.scen\" --every 9 -a jps,tra --radius 0,0.4 --paths ";
  shell(run + "-o 1.csv; " + run + "--isolate all -o 2.csv");
  EXPECT_EQ(untimed("1.csv"), untimed("2.csv"));
}

}  // namespace
}  // namespace navbench
