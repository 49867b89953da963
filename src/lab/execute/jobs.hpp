#pragma once

#include "lab/config/run_config.hpp"
#include "lab/execute/scenario_run.hpp"

namespace navbench {

bool has_more_jobs_than_cores(const Jobs& jobs);

// Measures these parts on so many threads, and hands them over one at a time as they end. After an error no new part is
// begun; those under way are finished and handed over, and then the error is thrown.
void measure_parts(const Plan& plan, std::span<const Batch::Key> parts, const TimingOptions& options, const Jobs& jobs,
                   const RunContext& context, const std::function<void(Batch)>& take);

}  // namespace navbench
