#include "core/base/option_values.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace navbench {

std::int64_t integer_between(std::string_view name, std::string_view text, std::int64_t min, std::int64_t max) {
  const auto value = parse_integer(text);
  if (value && *value >= min && *value <= max) return *value;
  throw InputError(fmt::format("{} takes an integer from {} to {}, not {}", name, min, max, quote(text)));
}

double real_between(std::string_view name, std::string_view text, double min, double max) {
  const auto value = parse_real(trimmed(text));
  // Adding zero turns -0 into 0.
  if (value && *value >= min && *value <= max) return *value + 0.0;
  throw InputError(fmt::format("{} takes a number from {} to {}, not {}", name, min, max, quote(text)));
}

bool parse_switch(std::string_view name, std::string_view text) {
  const std::string word = lower_case(text);
  if (const auto count = parse_integer(word)) return *count > 0;
  if (std::ranges::count(words("true yes on enable t y +"), word) > 0) return true;
  if (std::ranges::count(words("false no off disable f n -"), word) > 0) return false;
  throw InputError(fmt::format("{} takes true or false, not {}", name, quote(text)));
}

}  // namespace navbench
