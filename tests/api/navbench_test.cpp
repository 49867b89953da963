#include <navbench/navbench.hpp>

#include "support/support.hpp"

namespace navbench {
namespace {

using Interface = ProgramTest;

TEST_F(Interface, FindsPaths) {
  write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.....\n...@.\n");
  write("a.scen", "version 1\n1 a.map 5 3 0 0 2 1 2.41421\n");
  Pathfinder pathfinder(Map(file("a.map")), "polyanya");
  const Route route = pathfinder.find_path({0, 0}, {4, 0});
  EXPECT_NEAR(route.length, std::hypot(2.5, 0.5) + 1 + std::sqrt(0.5), 1e-9);
  EXPECT_EQ(route.points.size(), 4U);
  EXPECT_EQ(pathfinder.find_path({0, 0}, {3, 0}).status, Route::Status::invalid_endpoint);
  EXPECT_THROW(Pathfinder(Map(file("a.map")), "polyanya", 1), std::runtime_error);
  EXPECT_THROW(Map(file("a.scen")), std::runtime_error);
}

}  // namespace
}  // namespace navbench
