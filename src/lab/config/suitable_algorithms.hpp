#pragma once

#include "lab/config/timing_options.hpp"

namespace navbench {

// A baseline and the usual choices of each model, all of which take this kind of map, rule and radii.
std::vector<Spec> suitable_algorithms(bool has_cells, const MovementRule& rule, std::span<const double> radii);

}  // namespace navbench
