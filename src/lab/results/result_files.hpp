#pragma once

#include <deque>

#include "lab/results/result_writer.hpp"

namespace navbench {

// The files that a command's rows go to.
class ResultFiles {
 public:
  // Throws InputError where one cannot be written.
  explicit ResultFiles(const std::vector<std::string>& files, const std::string& samples_file = "");

  void write(std::span<const Row> rows);
  void finish(const Json& record);

 private:
  std::deque<ResultWriter> writers_;
  std::optional<SampleWriter> samples_;
};

// Throws InputError where an output is this input.
void require_no_overwriting(const std::filesystem::path& input, const std::vector<std::string>& outputs);

}  // namespace navbench
