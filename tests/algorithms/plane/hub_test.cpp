#include "support/support.hpp"

namespace navbench {
namespace {

TEST(Hub, AnIndexOverBudgetIsUnsupported) {
  World world(colonnade(60), {Terrain::standard});
  const Row row = solve(world, "hub:memory=1", {0, 0}, {0, 59});
  EXPECT_EQ(row.status, Status::unsupported);
  EXPECT_TRUE(mentions(row.note, "raise the parameter memory"));
}

}  // namespace
}  // namespace navbench
