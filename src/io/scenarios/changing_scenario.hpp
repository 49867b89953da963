#pragma once

// Scenarios of version 2, from the dynamic track of the GPPC.

#include "io/scenarios/scenario_rows.hpp"

namespace navbench {

// The rest of the file, after the line `version 2`.
Scenario read_changing_scenario(ScenarioRows& rows);
std::string format_changing_scenario(const Scenario& scenario);

}  // namespace navbench
