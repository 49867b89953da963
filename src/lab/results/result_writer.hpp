#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "io/text/backups.hpp"
#include "io/text/bytes.hpp"
#include "lab/results/columns.hpp"
#include "lab/results/result_format.hpp"
#include "lab/results/row_fingerprint.hpp"

namespace navbench {

// The file gets its name only at finish(), so a run that stops early leaves an earlier result alone.
class ResultWriter {
 public:
  // "-" is CSV on standard output. Throws InputError where the file cannot be written.
  ResultWriter(const std::filesystem::path& file, Backups backups);

  // Likewise, but it writes nothing.
  static void check(const std::filesystem::path& file);

  void write(std::span<const Row> rows);

  // The record has the keys `schema`, `meta` and `indexes`.
  void finish(Json record);

 private:
  void append(std::span<const Row> rows);
  void emit(const std::string& text);

  std::filesystem::path file_;
  ResultFormat format_;
  Backups backups_;
  RowFingerprint fingerprint_;
  std::optional<Replacement> rows_file_;
  std::vector<std::string> counters_;  // those of the first row
  bool started_ = false;
  bool has_rows_ = false;
};

// A line for each repeat of each row.
class SampleWriter {
 public:
  explicit SampleWriter(const std::filesystem::path& file);
  void write(std::span<const Row> rows);
  void finish() { file_.commit(); }

 private:
  Replacement file_;
};

}  // namespace navbench
