#pragma once

#include "lab/results/table.hpp"
#include "lab/tasks/crowd/group_simulation.hpp"

namespace navbench {

// A row for the whole scene. Where that has several groups, a row for each follows.
Table describe_scene(const Scene& scene, const SceneOutcome& outcome);

}  // namespace navbench
