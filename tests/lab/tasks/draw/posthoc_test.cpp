#include <set>

#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

class Traces : public ProgramTest {
 protected:
  struct Traced {
    Json row;
    std::vector<Json> expansions;
  };

  Traced trace_of(const std::string& arguments) const {
    const Result result = shell(fmt::format("navbench path \"$CASES\"/{} --json --trace s.trace.json", arguments));
    EXPECT_EQ(result.err.find("Posthoc"), std::string::npos);
    const Json trace = Json::parse(read_bytes(file("s.trace.json")));
    EXPECT_EQ(trace["version"], "1.4.0");
    EXPECT_EQ(trace["events"].front()["id"], "start");
    EXPECT_EQ(trace["events"].back()["type"], "solution") << arguments;
    Traced traced{Json::parse(result.out), {}};
    for (const Json& event : trace["events"]) {
      if (event["type"] == "expand") traced.expansions.push_back(event);
    }
    return traced;
  }

  static inline const std::string kAcrossForest = "forest.map --from 0,0 --to 63,63";
};

TEST_F(Traces, HoldEveryExpansionUnderItsParent) {
  std::vector<std::string> specs{"pra:k=4", "theta:lazy=true", "astar:w=3", "tra:f=1", "tangent --radius 0.3"};
  for (const std::string& name : built_in_names()) specs.push_back(name);
  std::erase(specs, "hub");  // It expands nothing.
  for (const std::string& spec : specs) {
    const auto [row, expansions] = trace_of(fmt::format("{} -a {}", kAcrossForest, spec));
    std::set<Json> seen{"start"};
    int orphans = 0;
    for (const Json& event : expansions) {
      // The viewer takes 0 for no parent.
      orphans += seen.contains(event["pId"]) && event["pId"] != 0 ? 0 : 1;
      EXPECT_TRUE(seen.insert(event["id"]).second) << spec << event;
      EXPECT_TRUE(event["x"] >= 0 && event["x"] <= 64.001 && event["f"] >= event["g"]) << spec << event;
    }
    // These two trace one of their searches, and count all.
    if (!spec.starts_with("pra") && spec != "hpa") {
      EXPECT_EQ(expansions.size(), row["expanded"]) << spec;
    }
    EXPECT_EQ(orphans, 0) << spec;
  }
}

Point traced_point(const Json& point) { return {point["x"], point["y"]}; }

TEST_F(Traces, GiveEachIntervalTheParentThatItWasProjectedFrom) {
  const std::vector<Json> expansions = trace_of(kAcrossForest + " -a polyanya").expansions;
  ASSERT_GT(expansions.size(), 100);
  for (const Json& event : expansions) {
    if (event["pId"] == "start") {
      EXPECT_EQ(event["g"], 0) << event;
      continue;
    }
    const Json& parent = expansions.at(event["pId"].get<std::size_t>() - 1);
    const Point root = traced_point(event["points"][0]);
    const Point old_root = traced_point(parent["points"][0]);
    const Point right = traced_point(parent["points"][1]);
    const Point left = traced_point(parent["points"][2]);
    EXPECT_NEAR(event["g"], parent["g"].get<double>() + distance(old_root, root), 1e-6) << event;
    if (root != old_root) {
      EXPECT_LT(std::min(distance(root, right), distance(root, left)), 1e-6) << event;
      continue;
    }
    const Point middle = (traced_point(event["points"][1]) + traced_point(event["points"][2])) * 0.5 - root;
    EXPECT_LE(cross(right - root, middle) * cross(left - root, middle), 1e-6) << event;
  }
}

TEST_F(Traces, AreWrittenUnderAnyNameWithANotice) {
  const std::string command = fmt::format("navbench path \"$CASES\"/{} --trace ", kAcrossForest);
  const Result misnamed = shell(command + "s.json");
  EXPECT_EQ(misnamed.exit_code, 0);
  EXPECT_TRUE(mentions(misnamed.err, "ends in .trace.json"));
  const Result piped = shell(command + "-");
  EXPECT_FALSE(mentions(piped.err, "Posthoc"));
  EXPECT_EQ(piped.out, read_bytes(file("s.json")));
}

}  // namespace
}  // namespace navbench
