#pragma once

#include "lab/config/run_config.hpp"

namespace navbench {

// Fills the column `replay` of the rows that are wrong, or at which the algorithm hung.
void add_replay_commands(const RunConfig& config, const PlannedScenario& planned, std::span<Row> rows);

}  // namespace navbench
