#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/point.hpp"

namespace navbench {

// Rounded to so many steps a unit.
std::string format_linestring(const std::vector<Point>& points, double steps = 1e9);

// `LINESTRING EMPTY` has no points. Throws InputError, without a place.
std::vector<Point> parse_linestring(std::string_view text);

}  // namespace navbench
