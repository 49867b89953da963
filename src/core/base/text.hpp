#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace navbench {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words(std::string_view text);

// The whole text must be the number, in any locale. Infinity and NaN are not numbers.
std::optional<double> parse_real(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

// Text from a file or the user, cut short and made printable, in quotation marks.
std::string quote(std::string_view text);

// "did you mean 'x'? " where one of the choices is close, then the list of them.
std::string offer_choices(std::string_view typed, const std::vector<std::string_view>& choices);

}  // namespace navbench
