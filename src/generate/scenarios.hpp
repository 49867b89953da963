#pragma once

#include <cstdint>
#include <string>

#include "world/scenario.hpp"
#include "world/world.hpp"

namespace navbench {

struct ScenarioRecipe {
  std::uint64_t seed = 1;
  std::size_t per_bucket = 10;
  std::size_t max_buckets = 100;
};

// Random connected pairs with their optimal lengths. Bucket b holds lengths from 4b to 4b + 4; the longest buckets
// may be short of queries. A scenario cannot say which rule its lengths are for, so under any but the default they are
// 0, which means unknown, and buckets go by cost in steps on the cheapest ground.
Scenario generate_scenario(World& world, const std::string& map_path, const ScenarioRecipe& recipe);

}  // namespace navbench
