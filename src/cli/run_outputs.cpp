#include "cli/run_outputs.hpp"

#include <set>

#include "cli/options.hpp"

namespace navbench {

RunOutputs::RunOutputs(const std::vector<std::string>& files) {
  std::set<std::filesystem::path> opened;
  try {
    for (const std::string& file : files) {
      if (opened.insert(std::filesystem::absolute(file).lexically_normal()).second) writers_.emplace_back(file);
      prints_table_ = prints_table_ && file != "-";
    }
  } catch (const InputError&) {
    for (ResultWriter& writer : writers_) writer.discard();
    throw;
  }
}

void RunOutputs::write(std::span<const Row> rows) {
  for (ResultWriter& writer : writers_) writer.write(rows);
  if (!prints_table_) return;
  for (const Row& row : rows) summary_.add(row);
}

void RunOutputs::finish(const RunRecord& record, Console& console) {
  console.erase_bar();
  for (ResultWriter& writer : writers_) {
    const std::filesystem::path file = writer.finish(record);
    if (!record.complete && file != "-") console.say("the finished rows are in " + file.string());
  }
  if (prints_table_ && record.complete) {
    write_output("-", summary_.table(Grouping::all).format(TableFormat::table) + '\n' + summary_.caption());
  }
}

}  // namespace navbench
