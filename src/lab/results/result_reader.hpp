#pragma once

#include <filesystem>

#include "lab/results/csv_rows.hpp"

namespace navbench {

// Reads CSV, JSON or JSON Lines. Unknown columns are ignored, and those that a summary can do without may be missing.
// Returns the keys `schema`, `meta` and `indexes`, or an empty object where no meta file lies beside the rows.
Json read_results(const std::filesystem::path& file, const TakeRow& take, const Notify& notify = ignore_notice);

}  // namespace navbench
