#include "cli/run_outputs.hpp"

#include <set>

#include "cli/options.hpp"

namespace navbench {

RunOutputs::RunOutputs(const std::vector<std::string>& files, const std::string& samples_file) {
  std::set<std::filesystem::path> opened;
  const auto is_new = [&](const std::string& file) {
    return opened.insert(std::filesystem::absolute(file).lexically_normal()).second;
  };
  for (const std::string& file : files) {
    if (is_new(file)) writers_.emplace_back(file);
    prints_table_ = prints_table_ && file != "-";
  }
  if (samples_file.empty()) return;
  if (samples_file == "-" || !is_new(samples_file))
    throw InputError(samples_file, "--samples needs a file of its own; give another name");
  samples_.emplace(samples_file);
}

void RunOutputs::write(std::span<const Row> rows) {
  for (ResultWriter& writer : writers_) writer.write(rows);
  if (samples_) samples_->write(rows);
  if (!prints_table_) return;
  for (const Row& row : rows) summary_.add(row);
}

void RunOutputs::finish(const Json& record) {
  if (samples_) samples_->finish();
  for (ResultWriter& writer : writers_) writer.finish(record);
  if (!prints_table_) return;
  summary_.add_indexes(record["indexes"]);
  write_output("-", summary_.table(Grouping::all).format(TableFormat::table) + '\n' + summary_.caption());
}

}  // namespace navbench
