#pragma once

#include "lab/results/csv_rows.hpp"

namespace navbench {

// Returns all but the rows.
Json read_json_rows(TextFile file, const TakeRow& take);
void read_json_lines(TextFile file, const TakeRow& take);

}  // namespace navbench
