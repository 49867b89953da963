#pragma once

#include "core/world/movement_rule.hpp"
#include "io/text/text_file.hpp"

namespace navbench {

// A list such as `.=1,S=1.5,W=wall` or `#ffffff=1,#0000ff=3`, the word `values`, or else the name of a file. Throws
// InputError.
TerrainCosts parse_costs(const std::string& text, const Notify& notify = ignore_notice);
// Whether it is anything but the name of a file.
bool is_cost_list(std::string_view text);

// Warthog's form: `LETTER COST` a line, with 0 for a wall.
TerrainCosts read_costs(TextFile file);

// The letter that has the cost of a value of a map, such as "#00ff00" or "12"; 0 where it has none.
char letter_for(const TerrainCosts& costs, const std::string& value);

// Only the letters that were given as letters, and not those that stand for other values.
TerrainCosts without_names(const TerrainCosts& costs);

// As a list.
std::string format_costs(const TerrainCosts& costs);

}  // namespace navbench
