#include "support/support.hpp"

namespace navbench {
namespace {

TEST(Specs, MistakesAreExplained) {
  const auto error = [](const std::string& text) { return error_from([&] { parse_specs({text}); }); };
  EXPECT_TRUE(mentions(error("astra"), "did you mean 'astar'"));
  EXPECT_TRUE(mentions(error("tra:defr=true"), "did you mean 'defer'"));
  EXPECT_TRUE(mentions(error("pra:k=0"), "k must be an integer from 1"));
  EXPECT_TRUE(mentions(error("pra:k=1.5"), "k must be an integer"));
  EXPECT_TRUE(mentions(error("astar:w=inf"), "w must be"));
  EXPECT_TRUE(mentions(error("astar:w=1:w=2"), "twice"));
  EXPECT_TRUE(mentions(error("astar:w"), "key=value"));
  EXPECT_TRUE(mentions(error("gppc"), "add :run="));
  EXPECT_TRUE(mentions(error("gppc:run=/no/such/file"), "executable"));
}

}  // namespace
}  // namespace navbench
