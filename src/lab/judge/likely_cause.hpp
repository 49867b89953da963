#pragma once

#include <optional>
#include <span>

#include "io/maps/map_source.hpp"
#include "lab/results/row.hpp"

namespace navbench {

inline constexpr std::string_view kGridScenarioOnPolygons =
    "the scenario was made for a grid, since its ends are integers, but this is a polygon map; give it the grid map, "
    "or "
    "draw queries with 'navbench run MAP'";

bool has_integer_ends(const Row& row);

// A slip in the inputs that would explain why these rows of one map have no path. It reads the map again, but only
// where their failures look like one. Rows of one query are adjacent.
std::optional<std::string> find_likely_cause(const MapSource& source, std::span<const Row> rows);

}  // namespace navbench
