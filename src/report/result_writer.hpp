#pragma once

#include <filesystem>
#include <fstream>
#include <span>

#include "report/result_format.hpp"
#include "report/run_record.hpp"

namespace navbench {

// Rows go to NAME.partial.EXT, which takes the name that was asked for only when the run is complete. So a run that
// stops early keeps its finished rows, and leaves an earlier result alone.
class ResultWriter {
 public:
  // "-" is CSV on standard output. Throws InputError where the file cannot be written.
  explicit ResultWriter(std::filesystem::path file);

  void write(std::span<const Row> rows);

  // Returns the file that holds the rows.
  std::filesystem::path finish(const RunRecord& record);

  // For a run that never started.
  void discard();

 private:
  bool is_standard_output() const { return file_ == "-"; }
  void emit(const std::string& text);

  std::filesystem::path file_;
  std::filesystem::path partial_file_;
  ResultFormat format_;
  std::ofstream stream_;
  bool started_ = false;
  bool has_rows_ = false;
};

}  // namespace navbench
