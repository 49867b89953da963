#include "io/tokens.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace navbench {

void require_few_vertices(const TextFile& file, std::size_t count) {
  if (count > kMostVertices)
    file.fail(fmt::format("a polygon map may have {} vertices at most; simplify it", kMostVertices));
}

std::string_view Tokens::peek() {
  rest_ = trimmed(rest_);
  if (rest_.empty()) rest_ = file_.next_filled_line().value_or("");
  return rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t(),;"), 1));
}

std::string_view Tokens::take(std::string_view what) {
  const std::string_view token = peek();
  if (token.empty()) file_.fail(fmt::format("the file ends where {} should be; fetch or save it again", what));
  rest_.remove_prefix(token.size());
  return token;
}

bool Tokens::accept(std::string_view token) {
  const bool matches = lower_case(peek()) == token;
  if (matches) take(token);
  return matches;
}

void Tokens::expect(std::string_view token) {
  if (!accept(token)) file_.fail(fmt::format("expected '{}', found {}", token, quote(take(quote(token)))));
}

std::int64_t Tokens::whole(std::string_view what, std::int64_t least, std::int64_t most) {
  const std::string_view token = take(what);
  const auto value = parse_whole(token);
  if (!value || *value < least || *value > most) {
    file_.fail(fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most, quote(token)));
  }
  return *value;
}

Point Tokens::point() {
  require_few_vertices(file_, ++points_);
  Point point;
  for (double* const coordinate : {&point.x, &point.y}) {
    const std::string_view token = take("a coordinate");
    const auto value = parse_real(token);
    if (!value) file_.fail(fmt::format("a coordinate must be a finite number, not {}", quote(token)));
    *coordinate = *value;
  }
  return point;
}

}  // namespace navbench
