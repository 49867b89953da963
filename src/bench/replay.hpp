#pragma once

#include "bench/trial.hpp"
#include "dynamic/timeline.hpp"

namespace navbench {

// As measure(), on a changing map: each pass goes through the patches and the queries in file order. Leaves the
// reports of the indexes as they were first built.
std::vector<Row> replay(const Timeline& start, Terrain terrain, std::span<const Row> queries, const Method& method,
                        std::vector<IndexReport>& reports);

}  // namespace navbench
