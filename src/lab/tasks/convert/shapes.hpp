#pragma once

#include <vector>

#include "core/navmesh/triangulation.hpp"

// A world's walkable space in the user's coordinates, for writing.
namespace navbench {

// As a file has it, without the noise that a projection leaves in the last digits.
Point written_point(const Frame& frame, Point own);

// Per connected area its shell and then its holes. A thin wall has no area, and leaves no trace.
std::vector<std::vector<std::vector<Point>>> trace_shapes(World& world);

// Whether some wall has walkable ground on both sides.
bool has_thin_walls(World& world);

}  // namespace navbench
