#include "lab/results/csv_rows.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "io/text/csv.hpp"

namespace navbench {
namespace {

constexpr std::string_view kSamplesColumn = "samples_ns";

}  // namespace

std::string format_csv_header(std::span<const std::string> counters, bool with_samples) {
  std::string text;
  for (const Column& column : columns()) text += fmt::format("{},", column.name);
  for (const std::string& name : counters) text += fmt::format("{},", name);
  if (with_samples) text += fmt::format("{},", kSamplesColumn);
  text.back() = '\n';
  return text;
}

std::string format_csv_rows(std::span<const Row> rows, std::span<const std::string> counters, bool with_samples) {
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
    for (const std::string& name : counters) text += counter_text(row, name) + ',';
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
  Row row;
  std::vector<std::size_t> counters;
  for (std::size_t i = csv.find_column(kColumnBeforeCounters).value_or(csv.names().size()); i < csv.names().size();
       ++i) {
    if (!is_counter_name(csv.names()[i])) continue;
    counters.push_back(i);
    row.counters.push_back({csv.names()[i]});
  }
  while (csv.next_row()) {
    csv.file().at_this_line([&] {
      for (const auto& [column, position] : present) {
        column->parse(column->is_text() ? csv_text(csv.field(position)) : csv.number(position), row);
      }
      for (std::size_t i = 0; i < counters.size(); ++i) row.counters[i].value = parse_real(csv.number(counters[i]));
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
