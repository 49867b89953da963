#pragma once

#include <string>
#include <string_view>

namespace navbench {

inline constexpr std::string_view kGzipMark = "\x1F\x8B";

// Throws InputError, without a place.
std::string from_gzip(std::string_view packed);

}  // namespace navbench
