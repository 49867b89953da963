#include "lab/execute/run.hpp"

#include <latch>
#include <thread>

#include "support/support.hpp"

namespace navbench {
namespace {

class Recorder : public Observer {
 public:
  void on_notice(const std::string& remark) override { notices += remark + '\n'; }
  void on_rows(std::span<const Row> new_rows) override {
    const bool is_first = rows.empty();
    rows.insert(rows.end(), new_rows.begin(), new_rows.end());
    if (is_first) after_first_rows();
  }

  std::function<void()> after_first_rows = [] {};
  std::string notices;
  std::vector<Row> rows;
};

using Runs = ProgramTest;

TEST_F(Runs, TwoShareAProcessAndOneIsStopped) {
  write("a.map", "type octile\nheight 1\nwidth 9\nmap\n.........\n");
  for (const std::string name : {"kept", "stopped"}) {
    write(name + "/1.scen", "The " + name + " run\nversion 1\n0 a.map 9 1 0 0 3 0 3\n0 a.map 9 1 0 0 5 0 5\n");
    write(name + "/2.scen", "version 1\n0 a.map 9 1 0 0 8 0 8\n");
  }
  const auto config_of = [&](const std::string& name, const std::string& spec) {
    return RunConfig{.selection = {.inputs = {file(name)}},
                     .timing = {.specs = {Spec(spec)}},
                     .outputs = {file(name + ".csv").string()}};
  };

  // Both are half done when the one is stopped.
  std::stop_source stop;
  std::latch half_done(2);
  std::latch stop_is_requested(1);
  Recorder kept;
  Recorder stopped;
  kept.after_first_rows = [&] {
    half_done.arrive_and_wait();
    stop.request_stop();
    stop_is_requested.count_down();
  };
  stopped.after_first_rows = [&] {
    half_done.arrive_and_wait();
    stop_is_requested.wait();
  };
  std::thread other([&] { EXPECT_THROW(run(config_of("stopped", "jps"), stopped, stop.get_token()), Interrupted); });
  const RunResult result = run(config_of("kept", "astar"), kept);
  other.join();

  const auto answers = [](const std::vector<Row>& rows) {
    std::string text;
    for (const Row& row : rows) text += fmt::format("{} {} {};", row.set, row.algorithm, row.length.value());
    return text;
  };
  EXPECT_EQ(answers(kept.rows), "kept astar 3;kept astar 5;kept astar 8;");
  EXPECT_EQ(answers(rows_in("kept.csv")), answers(kept.rows));
  EXPECT_EQ(result.record["meta"]["wrong_rows"], 0);
  EXPECT_TRUE(mentions(kept.notices, "The kept run"));
  EXPECT_FALSE(mentions(kept.notices, "stopped"));

  EXPECT_EQ(answers(stopped.rows), "stopped jps 3;stopped jps 5;");
  EXPECT_EQ(answers(rows_in("stopped.partial.csv")), answers(stopped.rows));
  EXPECT_TRUE(mentions(stopped.notices, "The stopped run"));
  EXPECT_TRUE(mentions(stopped.notices, "the same command does the rest"));
  EXPECT_FALSE(mentions(stopped.notices, "kept"));

  RunConfig again = config_of("stopped", "jps");
  again.resume = true;
  Recorder resumed;
  run(again, resumed);
  EXPECT_EQ(answers(resumed.rows), "stopped jps 3;stopped jps 5;stopped jps 8;");
}

}  // namespace
}  // namespace navbench
