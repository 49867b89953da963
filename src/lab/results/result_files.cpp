#include "lab/results/result_files.hpp"

#include <set>

#include "io/text/output_guard.hpp"

namespace navbench {

namespace {

std::filesystem::path resolved(const std::string& file) {
  std::error_code reported_on_writing;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file), reported_on_writing);
}

}  // namespace

ResultFiles::ResultFiles(const std::vector<std::string>& files, const Backups& backups, const std::string& samples_file)
    : samples_file_(samples_file), backups_(backups) {
  check(files, samples_file);
  std::set<std::filesystem::path> opened;
  for (const std::string& file : files) {
    if (opened.insert(resolved(file)).second) writers_.emplace_back(file, backups);
  }
  if (!samples_file.empty()) samples_.emplace(samples_file);
}

void ResultFiles::check(const std::vector<std::string>& files, const std::string& samples_file) {
  std::ranges::for_each(files, ResultWriter::check);
  if (samples_file.empty()) return;
  const auto is_taken_by = [&](const std::string& file) {
    return resolved(samples_file) == resolved(file) || resolved(samples_file) == resolved(meta_file_of(file));
  };
  if (samples_file == "-" || std::ranges::any_of(files, is_taken_by))
    throw InputError(samples_file, "--samples needs a file of its own; give another name");
  require_writable(samples_file);
}

void ResultFiles::write(std::span<const Row> rows) {
  for (ResultWriter& writer : writers_) writer.write(rows);
  if (samples_) samples_->write(rows);
}

void ResultFiles::finish(const Json& record) {
  if (samples_) {
    backups_.keep({samples_file_});
    samples_->finish();
    OutputGuard::note_output(samples_file_);
  }
  for (ResultWriter& writer : writers_) writer.finish(record);
}

}  // namespace navbench
