#include "report/result_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/csv.hpp"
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

// Counts the characters that the parser has taken, so that an error can name its line.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::size_t* line;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at++ == '\n') ++*line;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

// Rows are taken and dropped as they are parsed.
void read_json(const TextFile& file, const Take& take) {
  std::size_t line = 1;
  bool in_queries = false;
  const auto on_event = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth == 1 && event == Json::parse_event_t::key) in_queries = parsed == "queries";
    if (depth == 2 && in_queries && event == Json::parse_event_t::object_end) {
      take(row_from(parsed));
      return false;
    }
    if (depth > 32) throw InputError("the JSON is nested too deeply to be a result file");
    return true;
  };
  try {
    const char* const text = file.text().data();
    const Json rest =
        Json::parse(CountingIterator{text, &line}, CountingIterator{text + file.text().size(), &line}, on_event);
    if (!rest.contains("queries")) throw InputError("there is no key 'queries'; give the file that holds the rows");
    if (!rest["queries"].is_array() || !rest["queries"].empty()) throw InputError("'queries' must be a list of rows");
    if (rest.contains("schema") && rest["schema"] != kResultSchema) {
      throw InputError(
          fmt::format("this navbench reads schema {}, not {}; upgrade it", kResultSchema, dump(rest["schema"])));
    }
  } catch (const Json::exception& error) {
    throw InputError(file.name(), line, fmt::format("this is not whole JSON ({})", error.what()));
  } catch (const InputError& error) {
    throw InputError(file.name(), line, error.what());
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
