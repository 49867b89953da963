// An algorithm that a front end hands to a run, in the run's own process.

#include "core/base/names.hpp"
#include "lab/execute/run.hpp"
#include "lab/results/result_reader.hpp"
#include "lab/results/summary.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using Alteration = std::function<void(const Query&, Answer&)>;

class Altered final : public Planner {
 public:
  Altered(World& world, Alteration alter) : honest_(Spec("astar").make_planner(world, 0)), alter_(std::move(alter)) {}

  Status find_path(const Query& query, const SearchClock& clock, Answer& answer) override {
    const Status status = honest_->find_path(query, clock, answer);
    answer.proven = false;
    alter_(query, answer);
    return status;
  }

 private:
  std::unique_ptr<Planner> honest_;
  Alteration alter_;
};

class OwnAlgorithm : public SmallMapTest, public Observer {
 protected:
  void on_notice(const std::string& remark) override { notices += remark + '\n'; }

  // The rows alternate between this algorithm and astar.
  std::vector<Row> run_with(const Alteration& alter) {
    mine->make = [alter](World& world, const Settings&) { return std::make_unique<Altered>(world, alter); };
    return run_as_made();
  }

  std::vector<Row> run_as_made() {
    config.selection.inputs = {file("a.scen")};
    config.timing.specs = {Spec(mine, mine->name), Spec("astar")};
    config.outputs = {file("r.csv"), file("r.json"), file("r.jsonl")};
    run(config, *this);
    return rows_in("r.csv");
  }

  std::shared_ptr<Algorithm> mine = std::make_shared<Algorithm>(Algorithm{"python:Mine", Model::grid, "", "", 0});
  RunConfig config;
  std::string notices;
};

TEST_F(OwnAlgorithm, AnExceptionCostsOneRow) {
  const auto rows = run_with([](const Query& query, Answer&) {
    if (query.start.y > 1) throw std::runtime_error("no luck");
  });
  EXPECT_EQ(rows.at(0).status, Status::wrong);
  EXPECT_EQ(rows[0].note, "threw an exception: no luck");
  EXPECT_FALSE(rows[0].time_ns);
  EXPECT_EQ(std::ranges::count(rows, Status::ok, &Row::status), 3);
  EXPECT_TRUE(mentions(notices, "python:Mine, on the map a.map, at query 0 of a.scen: threw an exception: no luck"));
}

TEST_F(OwnAlgorithm, AnExceptionInTheBuildCostsOnlyItsRows) {
  mine->make = [](World&, const Settings&) -> std::unique_ptr<Planner> { throw std::logic_error("no index"); };
  const auto rows = run_as_made();
  EXPECT_EQ(std::ranges::count(rows, "threw an exception while building its index: no index", &Row::note), 3);
  EXPECT_EQ(std::ranges::count(rows, Status::ok, &Row::status), 2);
}

TEST_F(OwnAlgorithm, TheBoundHoldsInEveryPass) {
  // From the second pass on, the path of length 2 takes a detour of length 2.
  const auto detour = [calls = 0](const Query& query, Answer& answer) mutable {
    if (++calls > 3 && query.goal == Point{2.5, 0.5})
      answer.path.points.insert(answer.path.points.begin(), {query.start, query.start + Point{0, 1}});
  };
  config.timing.repeat = 2;
  mine->bound = 2;
  EXPECT_EQ(run_with(detour).at(4).status, Status::ok);
  mine->bound = 1.99;
  const Row row = run_with(detour).at(4);
  EXPECT_EQ(row.status, Status::wrong);
  EXPECT_TRUE(mentions(row.note, "the path costs 4.000000 and the optimum 2.000000"));
}

TEST_F(OwnAlgorithm, APathThatCannotBeMeasuredIsWrong) {
  EXPECT_TRUE(mentions(run_with([](const Query&, Answer& answer) {
                         answer.path.points.push_back({NAN, 0});
                       })
                           .at(0)
                           .note,
                       "not a number"));
  EXPECT_TRUE(mentions(run_with([](const Query&, Answer& answer) { answer.path.arcs = {{SIZE_MAX}}; }).at(0).note,
                       "starts at no step"));
}

TEST_F(OwnAlgorithm, CountersAreColumnsInEveryFormat) {
  mine->counters = {"turns", "share"};
  mine->origin = Origin::python;
  const auto rows = run_with([](const Query& query, Answer& answer) { answer.counters = {query.start.y - 0.5, 0.25}; });
  EXPECT_TRUE(
      mentions(read_bytes(file("r.csv")),
               ",edits,replay,cpu_ns,start_z,goal_z,surface_length,first_move_ns,max_call_ns,calls,turns,share\n"));
  for (const char* name : {"r.csv", "r.json", "r.jsonl"}) {
    EXPECT_EQ(counter_text(rows_in(name).at(0), "turns"), "1") << name;
    EXPECT_EQ(counter_text(rows_in(name).at(4), "share"), "0.25") << name;
    EXPECT_EQ(counter_text(rows_in(name).at(1), "turns"), "") << name;
  }
  EXPECT_EQ(rows.at(0).clock, "python");

  Summary summary;
  for (const Row& row : rows) summary.add(row);
  Table table = summary.table(Grouping::all);
  table.choose_columns({"algorithm", "mean_turns"});
  EXPECT_EQ(table.format(TableFormat::csv), "algorithm,mean_turns\npython:Mine,0.5\nastar,\n");
  EXPECT_TRUE(mentions(summary.caption(), "written in Python"));

  for (const char* name : {"length", "Turns", "9", "a,b", "us", "share"}) {
    mine->counters = {name, "share"};
    EXPECT_TRUE(mentions(error_from([&] { run_as_made(); }), "cannot call a counter")) << name;
  }
}

}  // namespace
}  // namespace navbench
