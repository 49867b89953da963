#pragma once

#include "core/world/timeline.hpp"
#include "lab/execute/measurement.hpp"

namespace navbench {

// As measure(), on a changing map: each pass goes through the patches and the queries in file order. Leaves the
// reports of the indexes as they were first built.
// The queries that are passed by come before the others, and get no rows.
std::vector<Row> replay(const Timeline& start, const MovementRule& rule, std::span<const Row> passed_by,
                        std::span<const Row> queries, const TimingOptions& options, const RunContext& context,
                        std::vector<IndexReport>& reports, TimingNotes& notes);

}  // namespace navbench
