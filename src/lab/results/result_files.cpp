#include "lab/results/result_files.hpp"

#include <set>

namespace navbench {

ResultFiles::ResultFiles(const std::vector<std::string>& files, const std::string& samples_file) {
  std::set<std::filesystem::path> opened;
  const auto is_new = [&](const std::string& file) {
    return opened.insert(std::filesystem::absolute(file).lexically_normal()).second;
  };
  for (const std::string& file : files) {
    if (is_new(file)) writers_.emplace_back(file);
  }
  if (samples_file.empty()) return;
  if (samples_file == "-" || !is_new(samples_file))
    throw InputError(samples_file, "--samples needs a file of its own; give another name");
  samples_.emplace(samples_file);
}

void ResultFiles::write(std::span<const Row> rows) {
  for (ResultWriter& writer : writers_) writer.write(rows);
  if (samples_) samples_->write(rows);
}

void ResultFiles::finish(const Json& record) {
  if (samples_) samples_->finish();
  for (ResultWriter& writer : writers_) writer.finish(record);
}

void require_no_overwriting(const std::filesystem::path& input, const std::vector<std::string>& outputs) {
  for (const std::string& output : outputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, output, absent))
      throw InputError(output, "this is one of the inputs; write to another name");
  }
}

}  // namespace navbench
