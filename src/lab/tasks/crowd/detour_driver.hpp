#pragma once

#include "lab/tasks/crowd/crowd.hpp"
#include "lab/tasks/crowd/crowd_map.hpp"

namespace navbench {

// DetourCrowd plans and steers. All three outlive it. Throws InputError where this build lacks the library, or where
// the scene passes its limits.
std::unique_ptr<Driver> make_detour_driver(const CrowdMap& map, Crowd& crowd, CrowdCosts& costs);

}  // namespace navbench
