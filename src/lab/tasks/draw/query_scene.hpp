#pragma once

#include "lab/config/run_config.hpp"

namespace navbench {

// One query of a scenario, and its map as it stands when the query is asked.
struct QueryScene {
  Row query;
  MapSource source;
};

// The selection has one input. Throws InputError.
QueryScene find_scene(const Selection& selection, std::size_t position, const Notify& notify = ignore_notice);
// Likewise where the input may be a map, for which a run draws its queries and edits.
QueryScene find_scene(const RunConfig& config, std::size_t position);

// The rows of a run of one query, with their paths, as SVG.
std::string draw_replay(const RunConfig& config, std::span<const Row> rows);

}  // namespace navbench
