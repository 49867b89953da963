#pragma once

#include <cstdint>
#include <string_view>

namespace navbench {

// The value of the option with this name. Each throws InputError, without a place.
std::int64_t integer_between(std::string_view name, std::string_view text, std::int64_t min, std::int64_t max);
double real_between(std::string_view name, std::string_view text, double min, double max);
bool parse_switch(std::string_view name, std::string_view text);

}  // namespace navbench
