#pragma once

#include <deque>

#include "report/result_writer.hpp"
#include "report/summary.hpp"

namespace navbench {

// Everywhere that a command's rows go: the files that were asked for, and the closing table.
class RunOutputs {
 public:
  // Throws InputError where one cannot be written.
  explicit RunOutputs(const std::vector<std::string>& files, const std::string& samples_file = "");

  void write(std::span<const Row> rows);

  // Prints the table unless the rows went to standard output.
  void finish(const Json& record);

 private:
  std::deque<ResultWriter> writers_;
  std::optional<SampleWriter> samples_;
  bool prints_table_ = true;
  Summary summary_;
};

}  // namespace navbench
