#pragma once

#include <optional>
#include <string>

#include "core/path.hpp"
#include "world/grid_map.hpp"

// The rules of each movement model. The path starts in a walkable cell and stays within the map's bounds.
namespace navbench {

// What is wrong, if anything.
using Fault = std::optional<std::string>;

// Runs of legal steps between cell centres.
Fault check_grid_steps(const GridMap& map, const Path& path);

// A point may touch a wall, but neither cross one nor slip between two that meet.
Fault check_point_path(const GridMap& map, const Path& path);

// Segments and true arcs keep the radius, less kClearanceTolerance, from every wall.
Fault check_clearance(const GridMap& map, const Path& path, double radius);

std::string describe(Point point);

}  // namespace navbench
