#include "io/text/csv.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace navbench {
namespace {

constexpr std::size_t kMaxColumns = 16'384;

// Apostrophes and blanks in front hide nothing, so every text can be told from its guarded form.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

// Returns what follows the closing quotation mark, which may be on a later line.
std::string_view read_quoted(std::string_view rest, TextFile& file, std::string& field) {
  const std::size_t first_line = file.line_number();
  while (true) {
    const std::size_t mark = rest.find('"');
    field += rest.substr(0, mark);
    if (mark == std::string_view::npos) {
      const auto line = file.next_line();
      if (!line) throw InputError(file.name(), first_line, "a quoted field never ends; close the quotation marks");
      field += '\n';
      rest = *line;
      continue;
    }
    rest.remove_prefix(mark + 1);
    if (!rest.starts_with('"')) break;
    field += '"';
    rest.remove_prefix(1);
  }
  return rest;
}

}  // namespace

char separator_round(std::string_view key, std::string_view line) {
  std::string names = lower_case(line);
  std::erase(names, '"');
  for (const char separator : {',', ';', '\t'}) {
    if (std::ranges::count(split(names, separator), key, trimmed) > 0) return separator;
  }
  return 0;
}

void append_csv_text(std::string& line, std::string_view text) {
  const auto is_special = [](char letter) {
    return letter == ',' || letter == ';' || letter == '"' || (letter >= 0 && letter < ' ');
  };
  const bool needs_quotes = std::ranges::any_of(text, is_special) || text.starts_with(' ') || text.ends_with(' ');
  if (needs_quotes) line += '"';
  if (looks_like_formula(text)) line += '\'';
  if (!needs_quotes) {
    line += text;
    return;
  }
  for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
  line += '"';
}

std::string_view csv_text(std::string_view field) {
  return field.starts_with('\'') && looks_like_formula(field) ? field.substr(1) : field;
}

// The strings are used again from one record to the next.
void split_record(std::string_view line, char separator, TextFile& file, std::vector<std::string>& fields) {
  std::size_t count = 0;
  for (std::string_view rest = line;; rest.remove_prefix(1)) {
    if (count == kMaxColumns)
      file.fail(fmt::format("a row may have {} fields at most; is this the right file?", kMaxColumns));
    if (count == fields.size()) fields.emplace_back();
    std::string& field = fields[count++];
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    if (rest.starts_with('"')) {
      field.clear();
      rest = read_quoted(rest.substr(1), file, field);
      while (separator != ' ' && rest.starts_with(' ')) rest.remove_prefix(1);
      if (!rest.empty() && !rest.starts_with(separator))
        file.fail("text follows a quoted field; put it inside the quotation marks");
    } else {
      const auto end = static_cast<std::size_t>(std::ranges::find(rest, separator) - rest.begin());
      field = trimmed(rest.substr(0, end));
      rest.remove_prefix(end);
    }
    if (rest.empty()) break;
  }
  fields.resize(count);
}

void use_decimal_point(std::string& field) {
  const auto comma = std::ranges::find(field, ',');
  if (comma == field.end()) return;
  *comma = '.';
  if (!parse_real(field)) *comma = ',';
}

CsvReader::CsvReader(TextFile file, std::string_view key) : file_(std::move(file)) {
  file_.allow_long_lines();
  file_.skip_title([&](std::string_view line) {
    const char found = separator_round(key, line);
    if (found != 0) separator_ = found;
    return found != 0;
  });
  if (!read_record()) file_.fail("the file is empty; it needs a row of column names");
  for (const std::string& field : fields_) {
    std::string name = lower_case(trimmed(field));
    if (!name.empty() && find_column(name)) file_.fail(fmt::format("two columns are named {}; keep one", quote(name)));
    names_.push_back(std::move(name));
  }
  while (!names_.empty() && names_.back().empty()) names_.pop_back();
}

std::optional<std::size_t> CsvReader::find_column(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) return std::nullopt;
  return found - names_.begin();
}

bool CsvReader::next_row() {
  if (!read_record()) return false;
  while (fields_.size() > names_.size() && fields_.back().empty()) fields_.pop_back();
  if (fields_.size() != names_.size()) {
    file_.fail(fmt::format(
        "this row has {} fields, but there are {} column names; {}", fields_.size(), names_.size(),
        fields_.size() < names_.size() ? "remove it if it was cut short" : "quote any field that holds the separator"));
  }
  return true;
}

bool CsvReader::read_record() {
  while (const auto line = file_.next_line()) {
    split_record(*line, separator_, file_, fields_);
    if (!std::ranges::all_of(fields_, &std::string::empty)) return true;
  }
  return false;
}

}  // namespace navbench
