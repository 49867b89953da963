#pragma once

#include <filesystem>
#include <functional>

#include "report/row.hpp"

namespace navbench {

// Reads CSV, JSON or JSON Lines. Unknown columns are ignored, and those that a summary can do without may be missing.
void read_results(const std::filesystem::path& file, const std::function<void(const Row&)>& take);

}  // namespace navbench
