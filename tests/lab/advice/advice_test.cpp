// Results that are small enough to work out on paper.

#include "lab/advice/advice.hpp"

#include <fmt/ranges.h>

#include "lab/results/result_reader.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using Choices = std::map<std::string, std::string>;

// A row for each time, in microseconds, or status. The optimum is 100, and the queries are dealt over the maps.
struct Answers {
  std::string algorithm;
  std::vector<std::variant<int, Status>> times;
  double cost = 100;
  int maps = 1;
  std::function<void(Row&)> change = [](Row&) {};

  void add_to(Summary& summary) const {
    for (std::int64_t query = 0; query < std::ssize(times); ++query) {
      const auto* const status = std::get_if<Status>(&times[query]);
      Row row{.set = "s", .scenario = "q", .map = fmt::format("m{}", query % maps), .query = query};
      row.algorithm = algorithm;
      row.status = status != nullptr ? *status : Status::ok;
      row.time_ns = status != nullptr ? 50'000 : 1000 * std::get<int>(times[query]);
      row.length = row.optimal_cost = 100;
      row.cost = cost;
      row.proven = cost == 100;
      change(row);
      summary.add(row);
    }
  }
};

class Advice : public testing::Test {
 protected:
  static Json index(const char* name, const std::vector<std::string>& users) {
    return {{"set", "s"},       {"scenario", "q"},           {"map", "m0"},      {"index", name},
            {"used_by", users}, {"radii", Json::array({0})}, {"bytes", 1000000}, {"build_ns", 1000000}};
  }

  Json edit_every;

  Choices conclude(const std::vector<Answers>& parts, const std::vector<Json>& indexes = {}, int every = 1) {
    const Json record{{"meta", {{"passes", 100'000}, {"options", {{"every", every}, {"edit_every", edit_every}}}}},
                      {"indexes", indexes}};
    Summary summary;
    summary.begin(record);
    for (const Answers& part : parts) part.add_to(summary);
    summary.add_record(record);
    const Json conclusion = to_json(advise(summary)).at(0);
    doubts = conclusion["doubts"].dump();
    Choices choices;
    for (const Json& finding : conclusion["findings"]) {
      choices[finding["question"]] = fmt::to_string(fmt::join(finding["choice"].get<std::vector<std::string>>(), " "));
      reasons[finding["question"]] = finding["reason"];
    }
    return choices;
  }

  inline static const std::string kExact = "Fastest exact on the grid";
  std::map<std::string, std::string> reasons;
  std::string doubts;
};

TEST_F(Advice, OneDearEditAmongManyQueriesIsNoTie) {
  const auto editing = [](int microseconds) {
    return [=](Row& row) {
      row.edits = row.query == 20 ? 1 : 0;
      row.update_ns = *row.edits * 1000 * microseconds;
    };
  };
  using Times = decltype(Answers::times);
  const Choices choices =
      conclude({{"repairs", Times(60, 5), 100, 1, editing(10)}, {"rebuilds", Times(60, 4), 100, 1, editing(9000)}});
  EXPECT_EQ(choices.at("Fastest exact on the grid"), "repairs");
}

// Edits of 100 and 300 µs cost 200 a query at one in 1, and 0.2 at one in 1,000, however many the rows have.
TEST_F(Advice, EditsAreWeighedToTheRateThatWasAskedFor) {
  const auto editing = [](int microseconds) {
    return [=](Row& row) {
      row.edits = row.query % 2;
      row.update_ns = 1000 * microseconds * row.query * (row.query % 2);
    };
  };
  const std::vector<Answers> parts{{"slow", {20, 20, 20, 20}, 100, 1, editing(1)},
                                   {"fast", {5, 5, 5, 5}, 100, 1, editing(100)}};
  const std::string question = "Fastest exact on the grid";
  edit_every = 1;
  EXPECT_EQ(conclude(parts).at(question), "slow");
  edit_every = 1000;
  EXPECT_EQ(conclude(parts).at(question), "fast");
  EXPECT_TRUE(mentions(
      reasons[question],
      "5.20 µs a query, of which 0.20 µs are updates. An edit takes it 200.0 µs on average, and 300.0 µs at worst."));
}

TEST_F(Advice, AFormOfTheMapIsNoIndex) {
  for (const char* form : {"jump bitmaps", "row bitmaps", "components at radius 2"}) {
    const Choices choices =
        conclude({{"slow", {40}}, {"fast", {10}}}, {index("moves", {"slow", "fast"}), index(form, {"fast"})});
    EXPECT_EQ(choices.at("Best with no index on the grid"), "fast") << form;
  }
}

TEST_F(Advice, EachQuestionHasItsOwnAnswer) {
  const auto in_plane = [](Row& row) { row.model = Model::plane; };
  const Choices choices = conclude(
      {{"slow", {40}}, {"exact", {10}}, {"close", {5}, 101}, {"rough", {1}, 103}, {"any", {2}, 100, 1, in_plane}},
      {index("moves", {"slow", "exact", "close", "rough"}), index("cliques", {"exact", "close"}),
       index("mesh", {"any"})});
  EXPECT_EQ(choices, (Choices{{kExact, "exact"},
                              {"Fastest within 1% on the grid", "close"},
                              {"Best with no index on the grid", "slow"},
                              {"Fastest exact at any angle", "any"},
                              {"Fastest within 1% at any angle", "any"},
                              {"Best with no index at any angle", ""}}));
  for (const char* part : {"close takes 5.00 µs a query. Its worst path is 1.00% above the optimum.",
                           "Its indexes take 2.0 ms to build, and 2.00 MB.", "exact takes 2.00 times as long.",
                           "rough is faster, at 1.00 µs, but its paths are 3.00% above the optimum on average"})
    EXPECT_TRUE(mentions(reasons["Fastest within 1% on the grid"], part));
  EXPECT_TRUE(mentions(doubts, "rests on 1 query on 1 map"));
  EXPECT_TRUE(mentions(doubts, "No map changes"));
}

TEST_F(Advice, ANarrowLeadAndALeadThatRestsOnOneMapAreTies) {
  for (const auto& [by_map, choice] :
       {std::pair(std::array{21, 21, 21, 21, 21}, "a b"), {{18, 18, 18, 18, 80}, "a b"}, {{24, 24, 24, 24, 24}, "a"}}) {
    Answers rival{"b", {}, 100, 5};
    for (int query = 0; query < 100; ++query) rival.times.emplace_back(by_map[query % 5]);
    EXPECT_EQ(conclude({{"a", decltype(rival.times)(100, 20), 100, 5}, rival})[kExact], choice);
    EXPECT_EQ(reasons[kExact].find("depends on the map") != std::string::npos, by_map.back() == 80);
    EXPECT_FALSE(mentions(doubts, "rests on"));
  }
}

TEST_F(Advice, AnAlgorithmThatFailsIsNeverChosen) {
  EXPECT_EQ(conclude({{"a", {9, 3, Status::no_path}},
                      {"b", {1, Status::limit, Status::no_path}},
                      {"c", {Status::wrong, 1, 1}}})[kExact],
            "a");
  EXPECT_TRUE(mentions(reasons[kExact], "a takes 6.00 µs"));
  for (const char* doubt : {"b is not considered. Of its 3 answers: 1 stopped by a limit.", "1 wrong", "only one algo"})
    EXPECT_TRUE(mentions(doubts, doubt));
  EXPECT_EQ(conclude({{"untimed", {1}, 100, 1, [](Row& row) { row.time_ns.reset(); }}}), Choices());
  EXPECT_EQ(conclude({{"a", {Status::no_path}}}), (Choices{{kExact, ""}}));
}

TEST_F(Advice, UpdatesCountEvenBeforeAQueryWithNoPath) {
  const std::vector<Answers> parts{{"a", {1, Status::no_path}, 100, 1, [](Row& row) { row.update_ns = 4000; }},
                                   {"b", {6, Status::no_path}, 100, 1, [](Row& row) { row.update_ns = 0; }}};
  EXPECT_EQ(conclude(parts, {}, 2)["Best under edits on the grid"], "b");
  EXPECT_TRUE(mentions(doubts, "skipped queries but no edits"));
  EXPECT_TRUE(mentions(reasons["Best under edits on the grid"], "a takes 1.50 times as long"));
}

TEST_F(Advice, WithoutOptimaOnlyAProofCounts) {
  const auto no_optimum = [](Row& row) { row.optimal_cost.reset(); };
  EXPECT_EQ(
      conclude({{"a", {9}, 100, 1, no_optimum}, {"b", {1}, 100.1, 1, no_optimum}})["Fastest within 1% on the grid"],
      "a");
  EXPECT_TRUE(mentions(doubts, "optima are missing"));
  EXPECT_TRUE(mentions(reasons["Best with no index on the grid"], "record of the indexes is missing"));
}

using AdviceOfARun = ProgramTest;

TEST_F(AdviceOfARun, AWideDiscNeedsNoIndexEither) {
  write("room.txt", fmt::format("{}\n", fmt::join(std::vector(12, std::string(12, '.')), "\n")));
  const Result run = shell("navbench run room.txt -a astar,hpa --radius 1.5 --queries 5 -o r.csv --repeat 1");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  Summary summary;
  summary.add_record(read_results(file("r.csv"), [&](const Row& row) { summary.add(row); }));
  EXPECT_EQ(advise(summary).at(0).findings.at(2).choice, std::vector<std::string>{"astar"});
}

TEST_F(AdviceOfARun, TriesAllThatSuitAndIsTheSameFromTheFile) {
  const Result run = shell("navbench run \"$CASES\"/doors.map --queries 5 --repeat 1 -o r.csv");
  for (const char* spec : {"subgoal", "subgoal:index=hub", "hub", "hpa"})
    EXPECT_EQ(std::ranges::count(rows_in("r.csv"), spec, &Row::algorithm), 5) << spec;
  const std::size_t start = run.out.find("Recommended");
  ASSERT_NE(start, std::string::npos) << run.out;
  EXPECT_TRUE(mentions(shell("navbench summary r.csv --advice").out, run.out.substr(start)));

  shell("navbench run \"$CASES\"/doors.map --costs .=2 --queries 5 --repeat 1 -o r.csv");
  EXPECT_TRUE(mentions(untimed("r.csv"), "jpsw:landmarks"));
}

}  // namespace
}  // namespace navbench
