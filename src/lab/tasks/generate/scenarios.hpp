#pragma once

#include <cstdint>
#include <string>

#include "core/world/scenario.hpp"
#include "core/world/world.hpp"

// Random connected pairs with their optimal lengths, which are a point's. Bucket b holds lengths from 4b to 4b + 4. A
// scenario cannot say which rule its lengths are for, so under any but the default they are 0, which means unknown.
namespace navbench {

struct ScenarioRecipe {
  std::uint64_t seed = 1;
  std::size_t per_bucket = 10;
  std::size_t max_buckets = 0;  // 0 for the map's whole range of lengths
  double radius = 0;            // of a disc that can travel each query
};

// Where the whole range has more than 100 buckets, several share their queries. The longest buckets may be short of
// queries. Under other rules than the default, buckets go by cost in steps on the cheapest ground.
Scenario generate_scenario(World& world, const std::string& map_path, const ScenarioRecipe& recipe);

// So many queries, or fewer where the map has hardly any, at the cost of about one search each.
Scenario draw_queries(World& world, const std::string& map_path, std::size_t count, std::uint64_t seed, double radius);

}  // namespace navbench
