#pragma once

#include <array>

#include "core/world/scenario.hpp"
#include "io/maps/map_reading.hpp"

namespace navbench {

enum class Change : std::uint8_t { trees, buildings, doors };
constexpr std::array<std::string_view, 3> names_of(Change) { return {"trees", "buildings", "doors"}; }

struct ChangeRecipe {
  std::vector<Change> kinds;
  std::size_t edits = 100;
  std::size_t queries_per_edit = 5;
  int side = 8;       // of a building or a clearing, and the most that a door spans
  double radius = 0;  // of a disc that can travel each query
};

struct ChangingScenario {
  Scenario scenario;
  Patches patches;
};

// The scenario starts as this map, and the caller names it and any file of patches. Edits of the given kinds come in
// turn, each followed by random queries with their lengths, which are a point's: trees are felled, buildings go up and
// come down, doors shut and open. Throws InputError, without a place.
ChangingScenario generate_changes(const MapContent& map, const MovementRule& rule, const ChangeRecipe& recipe,
                                  std::uint64_t seed);

// Likewise in the form of the GPPC: patch 0 is the map, and each edit is a patch. Those are level, so a cliff or a
// fence becomes a line of blocked cells beside it.
ChangingScenario generate_changes(const TileMap& tiles, const MovementRule& rule, const ChangeRecipe& recipe,
                                  std::uint64_t seed);

}  // namespace navbench
