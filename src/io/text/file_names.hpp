#pragma once

#include <filesystem>
#include <string>

namespace navbench {

// The file's name without a last `.gz`, and the extension of that in lower case.
std::string plain_name(const std::filesystem::path& file);
std::string extension_of(const std::filesystem::path& file);

}  // namespace navbench
