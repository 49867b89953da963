#pragma once

#include <filesystem>

#include "lab/results/csv_rows.hpp"

namespace navbench {

// Reads CSV, JSON or JSON Lines. Unknown columns are ignored, and those that a summary can do without may be missing.
// Returns the keys `schema`, `meta` and `indexes`, unless no record of these rows lies beside them, and `caveats` where
// the rows are not known to be all of a result.
Json read_results(const std::filesystem::path& file, const TakeRow& take, const Notify& notify = ignore_notice);

}  // namespace navbench
