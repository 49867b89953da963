#include <fmt/format.h>

#include "core/search/agent.hpp"
#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

// Each reading of its clock takes 1 ns.
struct TickingMachine {
  static inline Nanoseconds now = 0;
  static inline int calls = 0;
  static inline int interrupted_call = -1;

  static Nanoseconds clock() { return now++; }
};

// It waits for 1000 ns, and then takes a step to the east in each call. That from x takes 100 (x + 1) ns.
class TickingAgent final : public Agent {
 public:
  TickingAgent(World& world, const Settings& /*settings*/) : Agent(world) {}

  void begin_walk(const Request& /*request*/) override { has_waited_ = false; }
  bool plan_piece(const Request& request, Piece& piece, Answer& /*answer*/) override {
    TickingMachine::now += has_waited_ ? 100 * (request.start.x + 1) : 1000;
    if (TickingMachine::calls++ == TickingMachine::interrupted_call) TickingMachine::now += 900;
    if (std::exchange(has_waited_, true)) piece.add(kEast);
    return true;
  }

 private:
  bool has_waited_ = false;
};

Row time_ticking_agent(int sight, int interrupted_call) {
  const Algorithm algorithm{"ticking", Model::grid, "", "", 0, {}, construct<TickingAgent>};
  TickingMachine::calls = 0;
  TickingMachine::interrupted_call = interrupted_call;
  World world(TileMap(21, 1, Ground::land), {});
  return measure(world, std::array{query_row({0, 0}, {20, 0})},
                 {.specs = {Spec(algorithm, "ticking")},
                  .sight = sight,
                  .clock = TickingMachine::clock,
                  .cpu_clock = TickingMachine::clock})
      .front();
}

TEST(Calls, TheWholeWalkIsTimedWithoutTheClockOfItsCalls) {
  for (const int sight : {0, 1}) {
    // An interrupt hits the longest call of the second walk, in which calls are timed in either case.
    const Row row = time_ticking_agent(sight, 21 + 20);
    EXPECT_EQ(row.calls, 21);
    EXPECT_EQ(row.time_ns, 1000 + 21'000 + 1);
    EXPECT_EQ(row.first_move_ns, 1001 + 101);
    EXPECT_EQ(row.max_call_ns, 2001);
  }
}

TEST(Calls, APathInOnePieceIsOneCall) {
  World world(colonnade(30), {});
  for (const char* const spec : {"astar", "pra", "dstar", "polyanya"}) {
    const Row row = solve(world, spec, {0, 0}, {0, 29});
    EXPECT_EQ(row.calls, 1) << spec;
    EXPECT_EQ(row.first_move_ns, row.time_ns.value()) << spec;
    EXPECT_EQ(row.max_call_ns, row.time_ns.value()) << spec;
  }
  EXPECT_GT(solve(world, "pra:k=2", {0, 0}, {0, 29}).calls, 5);
}

class Walks : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.map", "type octile\nheight 3\nwidth 9\nmap\n.........\n.........\n.......@.\n");
    write("a.scen", "version 1\n0 a.map 9 3 0 0 4 0 4\n");
  }

  Row run_agent(const std::string& fault, const std::string& options) const {
    shell(fmt::format("navbench run a.scen -a plugin:lib={}/faulty_agent.so:fault={} {} --repeat 1 -o r.csv",
                      NAVBENCH_PLUGIN_DIR, fault, options));
    return rows_in("r.csv").at(0);
  }
};

TEST_F(Walks, APlugInSeesOnlyWhatItsAgentHas) {
  const auto walls_seen = [&](const std::string& options) { return run_agent("none", options).counters.at(0).value; };
  EXPECT_EQ(walls_seen(""), 4);
  EXPECT_EQ(walls_seen("--sight 3"), 0);
  EXPECT_EQ(walls_seen("--sight 5"), 2);
}

TEST_F(Walks, APlugInsFaultsAreCaught) {
  for (const char* const options : {"", "--sight 1"}) {
    EXPECT_TRUE(mentions(run_agent("elsewhere", options).note, "does not start where the agent is"));
    EXPECT_TRUE(mentions(run_agent("leave", options).note, "leaves the map"));
    EXPECT_EQ(run_agent("wait", options + std::string(" --timeout 0.01")).status, Status::limit);
  }
  EXPECT_TRUE(mentions(run_agent("wander", "--sight 1").note, "on no shortest path"));
  write("a.scen", "version 1\n0 a.map 9 3 0 2 8 2 8.82842712\n");
  EXPECT_TRUE(mentions(run_agent("none", "--sight 1").note, "not legal"));
}

TEST_F(Walks, ConformanceTestsAgents) {
  const auto check = [&](const std::string& plugin) {
    return shell(fmt::format(
        "navbench conformance -a plugin:lib={}/{}.so --maps 5 --check 'unknown maps' --check 'changing maps'",
        NAVBENCH_PLUGIN_DIR, plugin));
  };
  EXPECT_EQ(check("lrta_agent").exit_code, 0);
  EXPECT_EQ(check("wavefront").exit_code, 0);
  EXPECT_TRUE(mentions(check("faulty_agent").err, "--sight 2"));
}

TEST_F(Walks, SightIsPartOfTheProblem) {
  EXPECT_EQ(
      shell("navbench run a.scen -a astar -o known.csv && navbench run a.scen --sight 2 -o unknown.csv").exit_code, 0);
  EXPECT_EQ(rows_in("unknown.csv").at(2).algorithm, "dstar");
  EXPECT_TRUE(mentions(shell("navbench summary known.csv unknown.csv").err, "another --sight 2"));
  EXPECT_EQ(shell("navbench run a.scen --sight 0").exit_code, 2);
  EXPECT_TRUE(mentions(shell("navbench run a.scen --sight 1 --nearest").err, "cannot go with --sight"));
}

TEST_F(Walks, APictureShowsWhatWasSeen) {
  const std::string picture = shell("navbench path a.map --from 0,0 --to 4,0 --sight 1 --svg -").out;
  for (const char* const part : {"class=\"unseen\"", "class=\"not-yet-seen\"", "animateTransform"})
    EXPECT_TRUE(mentions(picture, part));
}

TEST_F(Walks, TheBestPathsWithinAFrameAreChosen) {
  std::string rows =
      "set,scenario,map,query,algorithm,model,radius,status,cost,optimal_cost,time_ns,first_move_ns,max_call_ns,"
      "calls\n";
  for (const auto& [name, cost, call_us] : {std::tuple("exact", 100, 900), {"good", 102, 80}, {"quick", 150, 5}}) {
    for (const int query : {0, 1})
      rows += fmt::format("s,q,m,{},{},grid,0,ok,{},100,900000,1000,{},2\n", query, name, cost,
                          call_us * (query == 0 ? 500 : 1000));
  }
  write("r.csv", rows);
  const auto answer = [&](int frame_us) {
    const Json advice =
        Json::parse(shell(fmt::format("navbench summary r.csv --advice --format json --frame-us {}", frame_us)).out);
    return advice.at(0)["findings"].back()["choice"].dump();
  };
  EXPECT_EQ(answer(900), R"(["exact"])");
  EXPECT_EQ(answer(899), R"(["good"])");
  EXPECT_EQ(answer(79), R"(["quick"])");
  EXPECT_EQ(answer(4), "[]");
  const std::string table =
      shell("navbench summary r.csv --frame-us 50 --columns algorithm,max_call_us,within_frame_percent --format csv")
          .out;
  EXPECT_EQ(table, "algorithm,max_call_us,within_frame_percent\nexact,900,0\ngood,80,50\nquick,5,100\n");
  EXPECT_TRUE(mentions(shell("navbench summary r.csv --frame-us 50").out, "Best within a frame on the grid: quick"));
}

}  // namespace
}  // namespace navbench
