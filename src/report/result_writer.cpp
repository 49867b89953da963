#include "report/result_writer.hpp"

#include <cerrno>
#include <cstring>
#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/csv.hpp"
#include "io/text_file.hpp"

namespace navbench {
namespace {

template <class Field>
void append_csv_line(std::string& text, Field field_of) {
  for (const Column& column : columns()) {
    append_csv_field(text, field_of(column));
    text += ',';
  }
  text.back() = '\n';
}

}  // namespace

ResultWriter::ResultWriter(std::filesystem::path file)
    : file_(std::move(file)), format_(is_standard_output() ? ResultFormat::csv : result_format_of(file_)) {
  if (is_standard_output()) return;
  if (std::filesystem::is_directory(file_)) throw InputError(file_, "this is a folder; give a file name");
  partial_file_ = std::filesystem::path(file_).replace_extension(".partial" + file_.extension().string());
  std::error_code reported_below;
  std::filesystem::create_directories(file_.parent_path(), reported_below);
  stream_.open(partial_file_, std::ios::binary);
  if (!stream_) throw InputError(file_, fmt::format("cannot write it: {}; choose another path", std::strerror(errno)));
}

void ResultWriter::write(std::span<const Row> rows) {
  std::string text;
  if (!started_ && format_ == ResultFormat::csv)
    append_csv_line(text, [](const Column& column) { return column.name; });
  if (!started_ && format_ == ResultFormat::json) text = "{\"queries\":[";
  started_ = true;
  for (const Row& row : rows) {
    if (format_ == ResultFormat::csv) {
      append_csv_line(text, [&](const Column& column) { return column.text(row); });
    } else if (format_ == ResultFormat::json) {
      text += (std::exchange(has_rows_, true) ? ",\n" : "\n") + dump(to_json(row));
    } else {
      text += dump(to_json(row)) + '\n';
    }
  }
  emit(text);
}

std::filesystem::path ResultWriter::finish(const RunRecord& record) {
  write({});
  if (is_standard_output()) return file_;
  const std::string about = dump(to_json(record), 1) + '\n';
  // The record's own opening brace gives way to the rows that are already written.
  if (format_ == ResultFormat::json) emit("\n]," + about.substr(1));
  stream_.close();
  std::filesystem::path kept = record.complete ? file_ : partial_file_;
  std::filesystem::rename(partial_file_, kept);
  if (format_ != ResultFormat::json) write_bytes(std::filesystem::path(kept).replace_extension(".meta.json"), about);
  return kept;
}

void ResultWriter::discard() {
  stream_.close();
  if (!is_standard_output()) std::filesystem::remove(partial_file_);
}

void ResultWriter::emit(const std::string& text) {
  if ((is_standard_output() ? std::cout : stream_) << text << std::flush) return;
  throw InputError(is_standard_output() ? "standard output" : partial_file_,
                   fmt::format("cannot write it: {}; make room and run again", std::strerror(errno)));
}

}  // namespace navbench
