#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geometry/point.hpp"

namespace navbench {

std::string format_linestring(const std::vector<Point>& points);

// `LINESTRING EMPTY` has no points. Throws InputError, without a place.
std::vector<Point> parse_linestring(std::string_view text);

}  // namespace navbench
