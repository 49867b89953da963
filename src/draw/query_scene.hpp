#pragma once

#include "runner/plan.hpp"

namespace navbench {

// One query of a scenario, and its map as it stands when the query is asked.
struct QueryScene {
  Row query;
  std::optional<TileMap> tiles;  // nothing for a polygon map
  MapSource source;

  World load() const { return tiles ? World(*tiles, source.rule) : source.load(); }
};

// The selection has one input. Throws InputError.
QueryScene find_scene(const Selection& selection, std::size_t position, const Notify& notify = ignore_notice);

}  // namespace navbench
