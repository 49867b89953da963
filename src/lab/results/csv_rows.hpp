#pragma once

// Rows as CSV. `with_samples` adds a last column, samples_ns, which only unfinished runs have.

#include <functional>
#include <span>
#include <string>

#include "io/text/text_file.hpp"
#include "lab/results/columns.hpp"

namespace navbench {

using TakeRow = std::function<void(const Row&)>;

std::string format_csv_header(std::span<const std::string> counters = {}, bool with_samples = false);
std::string format_csv_rows(std::span<const Row> rows, std::span<const std::string> counters = {},
                            bool with_samples = false);
void read_csv_rows(TextFile file, const TakeRow& take);

// Throws InputError, without a place, unless a summary can do without the column.
void allow_missing(const Column& column);

}  // namespace navbench
