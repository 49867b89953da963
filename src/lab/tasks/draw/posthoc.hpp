#pragma once

#include <string>

#include "engine/pathfinder.hpp"
#include "lab/results/row.hpp"

namespace navbench {

// Runs the row's search once more, untimed, and writes it as a search trace for the Posthoc viewer. Throws Unsupported.
std::string trace_search(engine::Map& map, const Row& row, Endpoints endpoints, Nanoseconds limit);

}  // namespace navbench
