#pragma once

#include <filesystem>
#include <string>

namespace navbench {

// Such as ".~1~", for a numbered backup; else empty. Its other names are those of the file that it was.
std::string backup_suffix(const std::filesystem::path& file);

// The file's name without a last `.gz`, and the extension of that in lower case.
std::string plain_name(const std::filesystem::path& file);
std::string extension_of(const std::filesystem::path& file);

}  // namespace navbench
