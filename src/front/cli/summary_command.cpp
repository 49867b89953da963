#include <memory>

#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "lab/advice/advice.hpp"
#include "lab/results/display_names.hpp"
#include "lab/results/result_reader.hpp"
#include "lab/results/run_record.hpp"
#include "lab/results/summary.hpp"

namespace navbench {
namespace {

struct SummaryArguments {
  std::vector<std::filesystem::path> files;
  std::string baseline;
  std::vector<std::string> algorithms;
  std::vector<std::string> columns;
  std::vector<std::string> names;
  Grouping grouping = Grouping::all;
  TableFormat format = TableFormat::table;
  std::optional<double> frame_us;
  bool gives_advice = false;
};

Summary read_summary(const SummaryArguments& arguments, const Notify& notify) {
  Summary summary;
  summary.set_frame_us(arguments.frame_us);
  std::set<std::string> left_out;
  const auto take = [&](const Row& row) {
    if (arguments.algorithms.empty() || std::ranges::count(arguments.algorithms, row.algorithm) > 0) {
      summary.add(row);
    } else {
      left_out.insert(row.algorithm);
    }
  };
  for (const auto& file : arguments.files) {
    // A record is known only after its rows, which are too many to hold until then.
    if (arguments.files.size() > 1) summary.begin(read_results(file, [](const Row&) {}));
    summary.add_record(read_results(file, take, notify));
  }
  std::vector<std::string_view> known = summary.algorithms();
  known.insert(known.end(), left_out.begin(), left_out.end());
  for (const std::string& wanted : arguments.algorithms) {
    if (std::ranges::count(known, wanted) == 0)
      throw InputError(fmt::format("the algorithm {} has no rows; {}", quote(wanted), offer_choices(wanted, known)));
  }
  return summary;
}

void print_summary(const SummaryArguments& arguments, const Notify& notify) {
  const Summary summary = read_summary(arguments, notify);
  for (const std::string& warning : summary.warnings()) notify(warning);
  if (arguments.gives_advice) {
    if (arguments.format != TableFormat::table && arguments.format != TableFormat::json)
      throw InputError("--advice prints text or JSON; leave out --format, or give --format json");
    const std::vector<Conclusion> advice = advise(summary);
    return write_output(
        "-", arguments.format == TableFormat::json ? dump(to_json(advice), 1) + '\n' : format_advice(advice, true));
  }
  Table table = summary.table(arguments.grouping, arguments.baseline);
  // In a paper, a plug-in goes by its own name and not by its path.
  use_display_names(
      table, arguments.names, summary.algorithms(),
      arguments.format == TableFormat::latex ? summary.declared_names() : std::map<std::string, std::string>());
  if (!arguments.columns.empty()) table.choose_columns(arguments.columns);
  std::string text = table.format(arguments.format);
  if (arguments.format == TableFormat::table) {
    text += '\n' + summary.caption(arguments.baseline);
    if (arguments.frame_us) text += format_frame_advice(advise(summary));
  } else {
    std::ranges::for_each(summary.remarks(), notify);
  }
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
  const auto add_list = [&](const std::string& flags, std::vector<std::string>& target, const std::string& value_name,
                            const std::string& help) {
    return command.add_option(flags, target, help)->type_name(value_name)->allow_extra_args(false);
  };
  add_list("-a,--algo", arguments->algorithms, "SPEC[,SPEC...]", "Compare only these")->delimiter(',');
  add_list("--columns", arguments->columns, "KEY[,KEY...]", "Print these columns in this order; keys are as in CSV")
      ->delimiter(',');
  add_list("--name", arguments->names, "SPEC=NAME", "Show an algorithm under this name; repeatable");
  add_frame_option(command, arguments->frame_us);
  command.add_flag("--advice", arguments->gives_advice, "Print what to use, as the report does, in place of the table")
      ->excludes("--by")
      ->excludes("--columns")
      ->excludes("--name");
  command.callback([arguments, &invocation] { print_summary(*arguments, invocation.notify); });
}

}  // namespace navbench
