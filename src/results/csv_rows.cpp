#include "results/csv_rows.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "io/text/csv.hpp"

namespace navbench {
namespace {

constexpr std::string_view kSamplesColumn = "samples_ns";

}  // namespace

std::string format_csv_header(bool with_samples) {
  std::string text;
  for (const Column& column : columns()) text += fmt::format("{},", column.name);
  if (with_samples) text += fmt::format("{},", kSamplesColumn);
  text.back() = '\n';
  return text;
}

std::string format_first_csv_header(bool with_samples) {
  const std::string header = format_csv_header();
  return fmt::format("{}{}{}\n", header.substr(0, header.find(",cost,")), with_samples ? "," : "",
                     with_samples ? kSamplesColumn : "");
}

std::string format_csv_rows(std::span<const Row> rows, bool with_samples) {
  std::string text;
  for (const Row& row : rows) {
    for (const Column& column : columns()) {
      if (column.is_text()) {
        append_csv_text(text, column.text(row));
      } else {
        text += column.text(row);
      }
      text += ',';
    }
    if (with_samples) text += fmt::format("{},", fmt::join(row.samples_ns, " "));
    text.back() = '\n';
  }
  return text;
}

void read_csv_rows(TextFile file, const TakeRow& take) {
  CsvReader csv(std::move(file), "algorithm");
  std::vector<std::pair<const Column*, std::size_t>> present;
  for (const Column& column : columns()) {
    if (const auto position = csv.find_column(column.name)) {
      present.emplace_back(&column, *position);
    } else {
      csv.file().at_this_line([&] { allow_missing(column); });
    }
  }
  const auto samples = csv.find_column(kSamplesColumn);
  for (Row row; csv.next_row();) {
    csv.file().at_this_line([&] {
      for (const auto& [column, position] : present) {
        column->parse(column->is_text() ? csv_text(csv.field(position)) : csv.number(position), row);
      }
      row.samples_ns.clear();
      for (const std::string_view time : words(samples ? csv.field(*samples) : ""))
        row.samples_ns.push_back(parse_integer(time).value_or(0));
      take(row);
    });
  }
}

void allow_missing(const Column& column) {
  constexpr std::array<std::string_view, 7> kRequired = {"scenario", "query",  "algorithm", "model",
                                                         "radius",   "status", "time_ns"};
  if (std::ranges::count(kRequired, column.name) == 0) return;
  throw InputError(fmt::format("there is no column '{}'; give a file that 'navbench run -o' wrote", column.name));
}

}  // namespace navbench
