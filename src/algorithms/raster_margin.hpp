#pragma once

#include <vector>

#include "core/world/grid_map.hpp"

namespace navbench {

// Moves a path on a raster away from each blocked cell that it touches, by a margin in cells. Its points are centres
// and corners of cells, and the first is a centre.
std::vector<Point> keep_off_blocked_cells(const GridMap& raster, const std::vector<Point>& points, double margin);

}  // namespace navbench
