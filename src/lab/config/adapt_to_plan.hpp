#pragma once

#include "lab/config/run_config.hpp"

namespace navbench {

// Refuses the options that do not suit the inputs. Where the user has named no algorithms, and either the inputs are
// bare maps or the agent has a sight, it chooses them.
void adapt_to_plan(RunConfig& config, const Plan& plan, const Notify& notify);

}  // namespace navbench
