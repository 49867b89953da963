#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "results/result_reader.hpp"
#include "results/run_record.hpp"
#include "results/summary.hpp"

namespace navbench {
namespace {

struct SummaryArguments {
  std::vector<std::filesystem::path> files;
  std::string baseline;
  Grouping grouping = Grouping::all;
  TableFormat format = TableFormat::table;
};

void print_summary(const SummaryArguments& arguments, const Notify& notify) {
  Summary summary;
  for (const auto& file : arguments.files)
    summary.add_record(read_results(
        file, [&](const Row& row) { summary.add(row); }, notify));
  for (const std::string& warning : summary.warnings()) notify(warning);
  std::string text = summary.table(arguments.grouping, arguments.baseline).format(arguments.format);
  if (arguments.format == TableFormat::table) text += '\n' + summary.caption(arguments.baseline);
  write_output("-", text);
}

}  // namespace

void add_summary_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<SummaryArguments>();
  CLI::App& command = *app.add_subcommand("summary", "Compare the algorithms in result files");
  command.add_option("results", arguments->files, ".csv, .json or .jsonl files")->type_name("FILE")->required();
  command.add_option("--baseline", arguments->baseline, "Speed-ups are over this; else astar, or the first")
      ->type_name("SPEC");
  add_choice(command, "--by", arguments->grouping, "One comparison for each of these");
  add_choice(command, "--format", arguments->format, "How to print the table");
  command.callback([arguments, &invocation] { print_summary(*arguments, invocation.notify); });
}

}  // namespace navbench
