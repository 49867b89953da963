#include "io/wkt.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace navbench {

std::string format_linestring(const std::vector<Point>& points) {
  const auto shortened = [](double value) { return std::round(value * 1e9) / 1e9; };
  std::string text = "LINESTRING (";
  for (const Point& point : points) {
    fmt::format_to(std::back_inserter(text), "{}{} {}", &point == points.data() ? "" : ", ", shortened(point.x),
                   shortened(point.y));
  }
  return text + ")";
}

std::vector<Point> parse_linestring(std::string_view text) {
  constexpr std::string_view kKeyword = "linestring";
  const bool has_keyword = lower_case(text.substr(0, kKeyword.size())) == kKeyword;
  const std::string_view body = has_keyword ? trimmed(text.substr(kKeyword.size())) : "";
  if (lower_case(body) == "empty") return {};
  if (!body.starts_with('(') || !body.ends_with(')')) {
    throw InputError(fmt::format("expected a path such as 'LINESTRING (0.5 0.5, 3.5 0.5)', found {}", quote(text)));
  }
  std::vector<Point> points;
  for (const std::string_view pair : split(body.substr(1, body.size() - 2), ',')) {
    const auto numbers = words(pair);
    const auto x = numbers.size() == 2 ? parse_real(numbers[0]) : std::nullopt;
    const auto y = numbers.size() == 2 ? parse_real(numbers[1]) : std::nullopt;
    if (!x || !y) {
      throw InputError(
          fmt::format("point {} of the path is {}; write two numbers, 'X Y'", points.size() + 1, quote(trimmed(pair))));
    }
    points.push_back({*x, *y});
  }
  return points;
}

}  // namespace navbench
