#pragma once

#include <array>

#include "core/world/grid_map.hpp"
#include "core/world/scenario.hpp"

namespace navbench {

enum class Change : std::uint8_t { trees, buildings, doors };
constexpr std::array<std::string_view, 3> names_of(Change) { return {"trees", "buildings", "doors"}; }

struct ChangeRecipe {
  std::vector<Change> kinds;
  std::size_t edits = 100;
  std::size_t queries_per_edit = 5;
  int side = 8;  // of a building or a clearing, and the most that a door spans
};

struct ChangingScenario {
  Scenario scenario;
  Patches patches;
};

// Patch 0 is the map. Then come edits of the given kinds in turn, each followed by random queries with their lengths:
// trees are felled, buildings go up and come down, doors shut and open. Throws InputError, without a place.
ChangingScenario generate_changes(const TileMap& tiles, const MovementRule& rule, const ChangeRecipe& recipe,
                                  std::uint64_t seed);

}  // namespace navbench
