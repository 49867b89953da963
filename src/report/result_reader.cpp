#include "report/result_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/csv.hpp"
#include "io/json_file.hpp"
#include "report/result_format.hpp"
#include "report/run_record.hpp"

namespace navbench {
namespace {

using Take = std::function<void(const Row&)>;

void allow_missing(const Column& column) {
  constexpr std::array<std::string_view, 7> kRequired = {"scenario", "query",  "algorithm", "model",
                                                         "radius",   "status", "time_ns"};
  if (std::ranges::count(kRequired, column.name) == 0) return;
  throw InputError(fmt::format("there is no column '{}'; give a file that 'navbench run -o' wrote", column.name));
}

void read_csv(TextFile file, const Take& take) {
  CsvReader csv(std::move(file));
  std::vector<std::pair<const Column*, std::size_t>> present;
  csv.file().at_this_line([&] {
    for (const Column& column : columns()) {
      if (const auto position = csv.find_column(column.name)) {
        present.emplace_back(&column, *position);
      } else {
        allow_missing(column);
      }
    }
  });
  for (Row row; csv.next_row(); take(row)) {
    csv.file().at_this_line([&] {
      for (const auto& [column, position] : present) column->parse(csv.field(position), row);
    });
  }
}

Row row_from(const Json& object) {
  Row row;
  for (const Column& column : columns()) {
    const auto value = object.find(std::string(column.name));
    if (value == object.end()) {
      allow_missing(column);
    } else if (value->is_structured()) {
      throw InputError(fmt::format("column {} holds a list or an object; it takes one value", column.name));
    } else {
      column.parse(value->is_null() ? "" : value->is_string() ? value->get<std::string>() : value->dump(), row);
    }
  }
  return row;
}

void read_json_lines(TextFile file, const Take& take) {
  while (const auto line = file.next_filled_line()) {
    const Json object = Json::parse(*line, nullptr, false);
    if (!object.is_object()) file.fail("expected one JSON object on the line; remove it if it was cut short");
    take(file.at_this_line([&] { return row_from(object); }));
  }
}

// Rows are taken and dropped as they are parsed.
void read_json(const TextFile& file, const Take& take) {
  bool in_queries = false;
  const Json rest = parse_json(file, [&](int depth, Json::parse_event_t event, Json& parsed, std::size_t) {
    if (depth == 1 && event == Json::parse_event_t::key) in_queries = parsed == "queries";
    const bool is_row = depth == 2 && in_queries && event == Json::parse_event_t::object_end;
    if (is_row) take(row_from(parsed));
    return !is_row;
  });
  if (!rest.contains("queries")) file.fail("there is no key 'queries'; give the file that holds the rows");
  if (!rest["queries"].is_array() || !rest["queries"].empty()) file.fail("'queries' must be a list of rows");
  if (rest.contains("schema") && rest["schema"] != kResultSchema) {
    file.fail(fmt::format("this navbench reads schema {}, not {}; upgrade it", kResultSchema, dump(rest["schema"])));
  }
}

}  // namespace

void read_results(const std::filesystem::path& file, const Take& take) {
  switch (result_format_of(file)) {
    case ResultFormat::csv:
      return read_csv(TextFile(file), take);
    case ResultFormat::json:
      return read_json(TextFile(file), take);
    case ResultFormat::json_lines:
      return read_json_lines(TextFile(file), take);
  }
}

}  // namespace navbench
