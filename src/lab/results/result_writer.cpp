#include "lab/results/result_writer.hpp"

#include <iostream>

#include <fmt/format.h>

#include "io/text/csv.hpp"
#include "io/text/output_guard.hpp"
#include "lab/results/csv_rows.hpp"
#include "lab/results/earlier_formats.hpp"

namespace navbench {

ResultWriter::ResultWriter(const std::filesystem::path& file, Backups backups)
    : file_(file), format_(file == "-" ? ResultFormat::csv : result_format_of(file)), backups_(std::move(backups)) {
  check(file);
  if (file != "-") rows_file_.emplace(file);
}

void ResultWriter::check(const std::filesystem::path& file) {
  if (file == "-") return;
  const ResultFormat format = result_format_of(file);
  if (!backup_suffix(file).empty()) throw InputError(file, "this is the name of a backup; choose another");
  if (plain_name(file) != file.filename())
    throw InputError(file, "navbench reads gzip, but does not write it; leave out .gz");
  require_writable(file);
  if (format != ResultFormat::json) require_writable(meta_file_of(file));
}

void ResultWriter::write(std::span<const Row> rows) {
  for (const Row& row : rows) fingerprint_.add(row);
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

void ResultWriter::finish(Json record) {
  append({});
  if (!rows_file_) return;
  record["rows"] = fingerprint_.to_json();
  const std::string about = dump(record, 1) + '\n';
  std::vector files{file_};
  std::optional<Replacement> meta;
  if (format_ == ResultFormat::json) {
    // The record's own opening brace gives way to the rows that are already written.
    emit("\n]," + about.substr(1));
  } else {
    // Both are whole before either is renamed, so a full disk cannot part them.
    unshare_record(file_);
    meta.emplace(files.emplace_back(meta_file_of(file_))).append(about);
  }
  for (const auto& file : files) OutputGuard::check(file);
  backups_.keep(files);
  rows_file_->commit();
  if (meta) meta->commit();
  for (const auto& file : files) OutputGuard::note_output(file);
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
