#include "io/csv.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"

namespace navbench {

void append_csv_field(std::string& line, std::string_view field) {
  if (field.find_first_of(",\"\r\n") == std::string_view::npos) {
    line += field;
    return;
  }
  line += '"';
  for (const char letter : field) line.append(letter == '"' ? 2 : 1, letter);
  line += '"';
}

CsvReader::CsvReader(TextFile file) : file_(std::move(file)) {
  if (!read_record()) file_.fail("the file is empty; it needs a row of column names");
  for (const std::string& field : fields_) {
    std::string name = lower_case(trimmed(field));
    if (!name.empty() && find_column(name)) file_.fail(fmt::format("two columns are named {}; keep one", quote(name)));
    names_.push_back(std::move(name));
  }
}

std::optional<std::size_t> CsvReader::find_column(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) return std::nullopt;
  return found - names_.begin();
}

bool CsvReader::next_row() {
  if (!read_record()) return false;
  if (fields_.size() != names_.size()) {
    file_.fail(fmt::format("this row has {} fields, but there are {} column names; quote any field that holds a comma",
                           fields_.size(), names_.size()));
  }
  return true;
}

bool CsvReader::read_record() {
  while (const auto line = file_.next_filled_line()) {
    fields_.clear();
    for (std::string_view rest = *line;; rest.remove_prefix(1)) {
      std::string& field = fields_.emplace_back();
      while (rest.starts_with(' ')) rest.remove_prefix(1);
      if (rest.starts_with('"')) {
        rest = read_quoted(rest.substr(1), field);
      } else {
        const std::size_t end = std::min(rest.find(','), rest.size());
        field = trimmed(rest.substr(0, end));
        rest.remove_prefix(end);
      }
      if (rest.empty()) break;
    }
    if (!std::ranges::all_of(fields_, &std::string::empty)) return true;
  }
  return false;
}

// Returns what follows the closing quotation mark, which may be on a later line.
std::string_view CsvReader::read_quoted(std::string_view rest, std::string& field) {
  while (true) {
    const std::size_t mark = rest.find('"');
    field += rest.substr(0, mark);
    if (mark == std::string_view::npos) {
      const auto line = file_.next_line();
      if (!line) file_.fail("the file ends inside a quoted field; close the quotation marks");
      field += '\n';
      rest = *line;
      continue;
    }
    rest.remove_prefix(mark + 1);
    if (!rest.starts_with('"')) break;
    field += '"';
    rest.remove_prefix(1);
  }
  while (rest.starts_with(' ')) rest.remove_prefix(1);
  if (!rest.empty() && !rest.starts_with(',')) file_.fail("text follows a quoted field; separate fields with commas");
  return rest;
}

}  // namespace navbench
