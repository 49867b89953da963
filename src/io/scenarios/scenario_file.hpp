#pragma once

#include <string>

#include "core/world/scenario.hpp"
#include "io/text/text_file.hpp"

// Moving AI scenarios, versions 0 and 1, and GPPC's version 2.
namespace navbench {

bool is_map_and_no_scenario(const TextFile& file);

Scenario read_scenario(TextFile file);
std::string format_scenario(const Scenario& scenario);

}  // namespace navbench
