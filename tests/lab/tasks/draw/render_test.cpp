#include "io/text/bytes.hpp"
#include "support/support.hpp"

namespace navbench {
namespace {

using Render = ProgramTest;

TEST_F(Render, TheExtensionChoosesTheFormat) {
  for (const auto& [name, mark] : {std::pair{"x.svg", "<svg"}, {"x.PNG", "\x89PNG"}, {"x.pdf", "%PDF"}}) {
    EXPECT_EQ(shell(std::string("navbench render \"$CASES/ring.map\" -o ") + name).exit_code, 0);
    EXPECT_TRUE(read_bytes(file(name)).starts_with(mark)) << name;
  }
  EXPECT_TRUE(mentions(shell("navbench render \"$CASES/ring.map\" -o x.jpg").err, "use .svg, .png or .pdf"));
  EXPECT_FALSE(std::filesystem::exists(file("x.jpg")));
}

TEST_F(Render, AChangingMapIsDrawnAsItStandsAtTheQuery) {
  write("c.patch", "type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n");
  write("c.scen",
        "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch c.patch\ncommands\n"
        "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 6\n");
  write("before.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n");
  write("after.map", "type octile\nheight 3\nwidth 3\nmap\n.@.\n.@.\n...\n");
  EXPECT_EQ(shell("navbench render c.scen --query 0").out, shell("navbench render before.map").out);
  EXPECT_EQ(shell("navbench render c.scen --query 1").out, shell("navbench render after.map").out);
  EXPECT_TRUE(mentions(shell("navbench render c.scen --query 1 -a astar,jps").out, "jps: length 6.00"));
  EXPECT_EQ(Json::parse(shell("navbench render c.scen --query 0 -a jps --json").out)["length"], 2);
  EXPECT_TRUE(mentions(shell("navbench render c.scen --query 2").err, "there is no query 2"));
  EXPECT_TRUE(mentions(shell("navbench render c.scen").err, "add --query"));
  EXPECT_EQ(shell("navbench render after.map -a jps").exit_code, 2);
}

}  // namespace
}  // namespace navbench
