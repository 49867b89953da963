#include "lab/results/result_writer.hpp"

#include <iostream>

#include <fmt/format.h>

#include "io/text/csv.hpp"
#include "lab/results/csv_rows.hpp"

namespace navbench {

ResultWriter::ResultWriter(const std::filesystem::path& file)
    : format_(file == "-" ? ResultFormat::csv : result_format_of(file)) {
  if (file == "-") return;
  if (plain_name(file) != file.filename())
    throw InputError(file, "navbench reads gzip, but does not write it; leave out .gz");
  rows_file_.emplace(file);
  if (format_ == ResultFormat::json) return;
  meta_file_ = meta_file_of(file);
  const Replacement trial(meta_file_);
}

void ResultWriter::write(std::span<const Row> rows) {
  if (!rows.empty()) append(rows);
}

void ResultWriter::append(std::span<const Row> rows) {
  const bool is_first = !std::exchange(started_, true);
  if (is_first && !rows.empty()) counters_ = counter_names(rows.front());
  if (format_ == ResultFormat::csv)
    return emit((is_first ? format_csv_header(counters_) : "") + format_csv_rows(rows, counters_));
  std::string text = is_first && format_ == ResultFormat::json ? "{\"queries\":[" : "";
  for (const Row& row : rows) {
    if (format_ == ResultFormat::json) text += std::exchange(has_rows_, true) ? ",\n" : "\n";
    text += dump(to_json(row));
    if (format_ == ResultFormat::json_lines) text += '\n';
  }
  emit(text);
}

void ResultWriter::finish(const Json& record) {
  append({});
  if (!rows_file_) return;
  const std::string about = dump(record, 1) + '\n';
  if (format_ == ResultFormat::json) {
    // The record's own opening brace gives way to the rows that are already written.
    emit("\n]," + about.substr(1));
    return rows_file_->commit();
  }

  // Both are whole before either is renamed, so a full disk cannot part them.
  Replacement meta(meta_file_);
  meta.append(about);
  rows_file_->commit();
  meta.commit();
}

void ResultWriter::emit(const std::string& text) {
  if (rows_file_) return rows_file_->append(text);
  if (!(std::cout << text << std::flush)) throw InputError("cannot write to standard output");
}

SampleWriter::SampleWriter(const std::filesystem::path& file) : file_(file) {
  file_.append("set,scenario,query,algorithm,radius,repeat,time_ns\n");
}

void SampleWriter::write(std::span<const Row> rows) {
  std::string text;
  for (const Row& row : rows) {
    std::string key;
    for (const std::string& field : {row.set, row.scenario, fmt::to_string(row.query), row.algorithm}) {
      append_csv_text(key, field);
      key += ',';
    }
    for (std::size_t repeat = 0; repeat < row.samples_ns.size(); ++repeat) {
      text += fmt::format("{}{},{},{}\n", key, row.radius, repeat, row.samples_ns[repeat]);
    }
  }
  file_.append(text);
}

}  // namespace navbench
