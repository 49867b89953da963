#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/text_file.hpp"

namespace navbench {

// Quotes the text where it needs it. Where a spreadsheet would take it for a formula, an apostrophe goes first.
void append_csv_text(std::string& line, std::string_view text);

// Takes that apostrophe off again.
std::string_view csv_text(std::string_view field);

// Splits one record at the separator, and reads on where a quoted field holds line breaks.
void split_record(std::string_view line, char separator, TextFile& file, std::vector<std::string>& fields);

// A number with a decimal comma gets a point instead. Any other field stays as it is.
void use_decimal_point(std::string& field);

// The separator with which the line has a field of this name, or 0.
char separator_round(std::string_view key, std::string_view line);

// RFC 4180 with a row of column names, separated by commas, semicolons or tabs.
class CsvReader {
 public:
  // The row of names is the first that holds `key`. Lines above it are a title.
  CsvReader(TextFile file, std::string_view key);

  std::optional<std::size_t> find_column(std::string_view name) const;
  // In lower case.
  const std::vector<std::string>& names() const { return names_; }

  // Skips empty rows. False at the end of the file.
  bool next_row();
  std::string_view field(std::size_t column) const { return fields_[column]; }

  // With a decimal point, however the file writes it.
  std::string_view number(std::size_t column) {
    use_decimal_point(fields_[column]);
    return fields_[column];
  }

  const TextFile& file() const { return file_; }

 private:
  bool read_record();

  TextFile file_;
  char separator_ = ',';
  std::vector<std::string> names_;
  std::vector<std::string> fields_;
};

}  // namespace navbench
