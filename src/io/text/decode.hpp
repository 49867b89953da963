#pragma once

#include <string>

namespace navbench {

// Plain or gzip, UTF-8 or UTF-16, with any line endings, becomes UTF-8 with "\n". Throws InputError, without a place,
// for what is no text.
std::string decode_text(std::string bytes);

}  // namespace navbench
