// No command writes over a file that it reads, and no finished result is lost.

#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

namespace fs = std::filesystem;

struct Writer {
  const char* command;  // OUT stands for the output
  const char* extension;
  std::vector<std::string> inputs;
};

class Outputs : public SmallMapTest {
 protected:
  std::string bytes(const std::string& name) const { return read_bytes(file(name)); }

  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : fs::directory_iterator(file(""))) found.insert(entry.path().filename());
    return found;
  }

  void check(const Writer& writer) const {
    const auto run = [&](const std::string& output) {
      std::string command = writer.command;
      return shell("navbench " + command.replace(command.find("OUT"), 3, output));
    };
    const Result usual = run(std::string("fresh") + writer.extension);
    EXPECT_EQ(usual.exit_code, 0) << writer.command << usual.err;
    const std::string soft = std::string("soft") + writer.extension;
    const std::string hard = std::string("hard") + writer.extension;
    for (const std::string& input : writer.inputs) {
      const std::string before = bytes(input);
      fs::create_symlink(input, file(soft));
      fs::create_hard_link(file(input), file(hard));
      for (const std::string& output : {input, "sub/../" + input, "new/../" + input, soft, hard}) {
        const Result result = run(output);
        EXPECT_EQ(result.exit_code, 2) << writer.command << " to " << output;
        // Another name may be refused for its extension.
        if (output.ends_with(writer.extension)) {
          EXPECT_TRUE(mentions(result.err, "one of the inputs")) << writer.command << " to " << input;
        }
        ASSERT_EQ(bytes(input), before) << writer.command << " to " << output;
      }
      fs::remove(file(soft));
      fs::remove(file(hard));
    }
  }
};

TEST_F(Outputs, OfARunSpareItsInputs) {
  write("costs.txt", ". 1\nT wall\n");
  write("sub/keep", "");
  write("s.json", R"({"scenarios": "a.scen", "algorithms": ["astar"], "repeat": 1})");
  for (const Writer& writer : std::vector<Writer>{
           {"run s.json --costs costs.txt --force -o OUT", ".json", {"s.json", "a.scen", "a.map", "costs.txt"}},
           {"run s.json --samples OUT", ".csv", {"s.json", "a.scen", "a.map"}},
           {"run a.scen --query 0 -a astar --svg OUT", ".svg", {"a.scen", "a.map"}},
           {"run a.map -a astar --queries 2 --repeat 1 --save-scenario OUT", ".scen", {"a.map"}}})
    check(writer);
}

TEST_F(Outputs, OfAMapSpareItAndItsPicture) {
  write("sub/keep", "");
  for (const char* name : {"robot.yaml", "robot.pgm"}) fs::copy(kSourceDir / "examples/maps" / name, file(name));
  const std::vector<std::string> robot{"robot.yaml", "robot.pgm"};
  for (const Writer& writer :
       std::vector<Writer>{{"render robot.yaml -o OUT", ".svg", robot},
                           {"render a.scen --query 0 -o OUT", ".svg", {"a.scen", "a.map"}},
                           {"path robot.yaml --from -3,1 --to 3.2,-1 --svg OUT", ".svg", robot},
                           {"path robot.yaml --from -3,1 --to 3.2,-1 --trace OUT", ".yaml", robot},
                           {"convert robot.yaml OUT", ".png", robot},
                           {"convert a.map OUT --force", ".map", {"a.map"}},
                           {"generate scenario robot.yaml --buckets 1 -o OUT", ".scen", robot}})
    check(writer);
}

TEST_F(Outputs, OfAGroupSpareItsInputs) {
  write("sub/keep", "");
  write("room.wkt", "POLYGON ((0 0, 9 0, 9 9, 0 9))");
  write("g.json", R"({"groups": [{"from": [2, 2], "to": [4, 4], "agents": 1}]})");
  check({"group room.wkt --groups g.json --svg OUT", ".svg", {"room.wkt", "g.json"}});
  check({"group room.wkt --groups g.json -o OUT", ".json", {"room.wkt", "g.json"}});
}

TEST_F(Outputs, OfResultsSpareThem) {
  write("sub/keep", "");
  shell("navbench run a.scen -a astar --paths --shard 0/1 -o r.csv");
  for (const Writer& writer : std::vector<Writer>{{"verify r.csv a.scen -o OUT", ".json", {"r.csv", "a.scen", "a.map"}},
                                                  {"convert r.csv OUT", ".json", {"r.csv", "r.meta.json"}},
                                                  {"merge r.csv --force -o OUT", ".json", {"r.csv", "r.meta.json"}}})
    check(writer);
}

TEST_F(Outputs, AFinishedResultIsMovedToABackupUnlessForced) {
  const std::string run = "navbench run a.scen -o r.csv -a ";
  shell(run + "astar");
  const std::string rows = bytes("r.csv");
  const std::string record = bytes("r.meta.json");
  EXPECT_TRUE(mentions(shell(run + "jps").err, "r.csv.~1~"));
  shell(run + "pra");
  EXPECT_EQ(bytes("r.csv.~1~"), rows);
  EXPECT_EQ(bytes("r.meta.json.~1~"), record);
  EXPECT_EQ(rows_in("r.csv.~2~").at(0).algorithm, "jps");
  EXPECT_TRUE(mentions(shell("navbench compare r.csv.~1~ r.csv.~1~").out, "astar"));
  EXPECT_FALSE(mentions(shell("navbench summary r.csv.~1~").err, "meta.json"));

  const auto before = names();
  shell(run + "dfs --force");
  EXPECT_EQ(names(), before);
  EXPECT_EQ(rows_in("r.csv").at(0).algorithm, "dfs");
}

TEST_F(Outputs, EachResultHasARecordThatProvesItIsItsOwn) {
  shell("navbench run a.scen -a astar -o x.csv; navbench run a.scen -a astar --moves 4 -o x.jsonl");
  EXPECT_EQ(Json::parse(bytes("x.meta.json"))["meta"]["options"]["moves"], "8");
  EXPECT_TRUE(mentions(shell("navbench compare x.csv x.jsonl").err, "--moves"));
  EXPECT_TRUE(mentions(shell("navbench run a.scen -a astar -o x.csv --resume").err, "finished already"));

  shell("cp x.jsonl.meta.json x.meta.json");
  EXPECT_TRUE(mentions(shell("navbench summary x.csv").err, "not known to be the record"));
  EXPECT_EQ(shell("navbench run a.scen -a astar --moves 4 -o x.csv --resume").exit_code, 2);
}

TEST_F(Outputs, RowsThatHaveNoLogAreKeptAndADryRunWritesNothing) {
  write("x.partial.csv", "somebody's rows\n");
  shell("true");
  const auto before = names();
  const std::string run = "navbench run a.scen -a astar -o x.csv -o new/y.json --samples s.csv --index-cache cache";
  EXPECT_EQ(shell(run + " --dry-run").exit_code, 0);
  EXPECT_EQ(names(), before);
  EXPECT_TRUE(mentions(shell(run).err, "x.partial.1.csv"));
  EXPECT_EQ(bytes("x.partial.1.csv"), "somebody's rows\n");
}

TEST_F(Outputs, TheSameCommandTakesUpAStoppedRunOfEdits) {
  ASSERT_EQ(shell("navbench generate map --kind forest --size 40x40 -o f.map && navbench generate scenario f.map "
                  "--changes buildings --edits 200 --edit-size 2 -o f.scen")
                .exit_code,
            0);
  const std::string run = "navbench run f.scen -a astar,pra --repeat 1 -o ";
  ASSERT_EQ(shell(run + "whole.csv").exit_code, 0);
  // The limit is in blocks of 512 bytes, and stops the run half way.
  shell(fmt::format("(ulimit -f {}; {}r.csv)", bytes("whole.csv").size() / 1024, run));
  const std::vector<Row> kept = rows_in("r.partial.csv");
  ASSERT_FALSE(kept.empty());
  EXPECT_TRUE(mentions(shell(run + "r.csv").err, "resuming"));
  EXPECT_EQ(rows_in("r.csv").at(kept.size() - 1).time_ns, kept.back().time_ns);
  EXPECT_TRUE(untimed("r.csv") == untimed("whole.csv"));
}

TEST_F(Outputs, DifferentProblemsAreKeptApart) {
  write("m.csv", "0,0,0,0\n0,1,2,0\n0,0,0,0\n");
  write("m.scen", "version 1\n0 m.csv 4 3 0 0 3 2 -1\n");
  for (const auto& [input, one, other] : {std::tuple("m.scen", "--blocked 1", "--blocked 2"),
                                          {"a.scen", "--terrain standard", "--terrain land"},
                                          {"a.scen", "--moves 8", "--moves 4"},
                                          {"a.scen", "--endpoints center", "--endpoints corner"}}) {
    ASSERT_EQ(shell(fmt::format("navbench run {0} {1} -a astar --force -o 1.csv && navbench run {0} {2} -a astar,jps "
                                "--force -o 2.csv",
                                input, one, other))
                  .exit_code,
              0);
    const Json table = Json::parse(shell("navbench summary 1.csv 2.csv --format json").out);
    ASSERT_EQ(table.size(), 3U) << one;
    EXPECT_EQ(table[0]["problem"], one);
    EXPECT_EQ(table[2]["problem"], other);
    const Result compared = shell("navbench compare 1.csv 2.csv");
    EXPECT_EQ(compared.exit_code, 2);
    EXPECT_TRUE(mentions(compared.err, other));
  }
}

}  // namespace
}  // namespace navbench
