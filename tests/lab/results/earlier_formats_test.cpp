#include "lab/results/earlier_formats.hpp"

#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

class EarlierFormats : public SmallMapTest {
 protected:
  // As records were before they knew their rows.
  void make_earlier(const std::string& record_file, int corrected_samples) const {
    Json record = Json::parse(read_bytes(file(record_file)));
    record.erase("rows");
    record["meta"]["corrected_samples"] = corrected_samples;
    write(record_file, record.dump());
  }
};

TEST_F(EarlierFormats, SubtractedTimeIsMarkedWhereItCouldHaveActed) {
  shell("navbench run a.scen -a astar -o r.csv");
  for (const int corrected : {0, 3}) {
    make_earlier("r.meta.json", corrected);
    EXPECT_EQ(shell("navbench summary r.csv").err.find(kTimeWasSubtracted) != std::string::npos, corrected > 0);
  }
  // Without a record, only the rows can tell.
  for (const std::string algorithm : {"astar", "plugin:lib=x.so", "python:Mine"}) {
    RowUpgrade upgrade;
    upgrade({.algorithm = algorithm, .time_ns = 5, .cpu_ns = 5});
    EXPECT_FALSE(upgrade.may_have_subtracted_time());
    upgrade({.algorithm = algorithm, .time_ns = 5});
    EXPECT_EQ(upgrade.may_have_subtracted_time(), algorithm != "astar");
  }
}

TEST_F(EarlierFormats, JsonLinesKeepTheRecordThatTheyShared) {
  shell("navbench run a.scen -a astar --moves 4 -o x.jsonl && mv x.jsonl.meta.json x.meta.json");
  make_earlier("x.meta.json", 0);
  EXPECT_FALSE(mentions(shell("navbench summary x.jsonl").err, "meta.json"));
  shell("navbench run a.scen -a astar -o x.csv");
  EXPECT_TRUE(mentions(shell("navbench compare x.csv x.jsonl").err, "--moves 4"));
}

TEST_F(EarlierFormats, AnIndexOfAPluginThatHadNoSizeIsOfUnknownSize) {
  Json record = Json::parse(R"({"meta": {}, "indexes": [{"bytes": 0, "used_by": ["plugin:lib=x.so"]},
                                                        {"bytes": 0, "used_by": ["astar"]}]})");
  upgrade_record(record);
  EXPECT_TRUE(record["indexes"][0]["bytes"].is_null());
  EXPECT_EQ(record["indexes"][1]["bytes"], 0);
  EXPECT_EQ(record["meta"]["options"]["moves"], "8");
}

}  // namespace
}  // namespace navbench
