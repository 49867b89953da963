#pragma once

// Rows as CSV. `with_samples` adds a last column, samples_ns, which only unfinished runs have.

#include <functional>
#include <span>
#include <string>

#include "io/text/text_file.hpp"
#include "results/columns.hpp"

namespace navbench {

using TakeRow = std::function<void(const Row&)>;

std::string format_csv_header(bool with_samples = false);
// As navbench wrote it before there were movement rules.
std::string format_first_csv_header(bool with_samples);
std::string format_csv_rows(std::span<const Row> rows, bool with_samples = false);
void read_csv_rows(TextFile file, const TakeRow& take);

// Throws InputError, without a place, unless a summary can do without the column.
void allow_missing(const Column& column);

}  // namespace navbench
