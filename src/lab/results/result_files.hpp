#pragma once

#include <deque>

#include "lab/results/result_writer.hpp"

namespace navbench {

// The files that a command's rows go to.
class ResultFiles {
 public:
  // Throws InputError where one cannot be written.
  ResultFiles(const std::vector<std::string>& files, const Backups& backups, const std::string& samples_file = "");

  // Likewise, but it writes nothing.
  static void check(const std::vector<std::string>& files, const std::string& samples_file = "");

  void write(std::span<const Row> rows);
  void finish(const Json& record);

 private:
  std::deque<ResultWriter> writers_;
  std::optional<SampleWriter> samples_;
  std::string samples_file_;
  Backups backups_;
};

}  // namespace navbench
