#pragma once

#include <array>
#include <string>
#include <string_view>

namespace navbench {

using Digest = std::array<unsigned char, 32>;
Digest sha256_digest(std::string_view bytes);

// In lower-case hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);

}  // namespace navbench
