#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text_file.hpp"

namespace navbench {

// Quotes the field where it needs it.
void append_csv_field(std::string& line, std::string_view field);

// RFC 4180, with a first row of column names.
class CsvReader {
 public:
  explicit CsvReader(TextFile file);

  std::optional<std::size_t> find_column(std::string_view name) const;

  // Skips empty rows. False at the end of the file.
  bool next_row();
  std::string_view field(std::size_t column) const { return fields_[column]; }
  const TextFile& file() const { return file_; }

 private:
  bool read_record();
  std::string_view read_quoted(std::string_view rest, std::string& field);

  TextFile file_;
  std::vector<std::string> names_;
  std::vector<std::string> fields_;
};

}  // namespace navbench
