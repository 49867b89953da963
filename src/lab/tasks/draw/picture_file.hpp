#pragma once

#include <string>

namespace navbench {

// What belongs in a file of this name: PNG or PDF where its extension says so, and otherwise the SVG as it is. Throws
// InputError.
std::string picture_bytes(const std::string& file, std::string svg);

}  // namespace navbench
