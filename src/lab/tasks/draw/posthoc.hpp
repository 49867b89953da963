#pragma once

#include <string>

#include "lab/judge/judge.hpp"

namespace navbench {

// Runs the row's search once more, untimed, and writes it as a search trace for the Posthoc viewer. Throws Unsupported.
std::string trace_search(World& world, const Row& row, Endpoints endpoints, Nanoseconds limit);

}  // namespace navbench
