#pragma once

#include "lab/tasks/crowd/crowd.hpp"
#include "lab/tasks/crowd/crowd_map.hpp"
#include "lab/tasks/crowd/scene.hpp"

namespace navbench {

// Plans a route for each group or unit, and steers the units along them. All three outlive it.
std::unique_ptr<Driver> make_own_driver(const CrowdMap& map, Crowd& crowd, const Scene& scene, CrowdCosts& costs);

}  // namespace navbench
