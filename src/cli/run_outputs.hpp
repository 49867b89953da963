#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "report/result_writer.hpp"
#include "report/summary.hpp"

namespace navbench {

// Everywhere that a command's rows go: the files that were asked for, and the closing table.
class RunOutputs {
 public:
  // Opens every file or none.
  explicit RunOutputs(const std::vector<std::string>& files);

  void write(std::span<const Row> rows);

  // Prints the table unless the rows went to standard output.
  void finish(const RunRecord& record, Console& console);

 private:
  std::vector<ResultWriter> writers_;
  bool prints_table_ = true;
  Summary summary_;
};

}  // namespace navbench
