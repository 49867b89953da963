#include <memory>

#include "base/notice.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "results/compare.hpp"

namespace navbench {
namespace {

struct CompareArguments {
  std::filesystem::path old_file;
  std::filesystem::path new_file;
  ChangeTest test;
  TableFormat format = TableFormat::table;
};

Outcome print_changes(const CompareArguments& arguments, const Notify& notify) {
  constexpr std::size_t kMaxListed = 20;
  const Changes changes = compare_results(arguments.old_file, arguments.new_file, arguments.test, notify);
  write_output("-", changes.table.format(arguments.format));
  if (arguments.format == TableFormat::table) {
    write_output("-",
                 fmt::format("\nTimes are over the queries that both runs solved. A change is one whose whole "
                             "interval, at the {:g}% level,\nlies over {:g}% beyond both 0 and the drift of the "
                             "machine's own speed, which was {:+.1f}%.\n",
                             100 * arguments.test.level, 100 * arguments.test.threshold, 100 * (changes.drift - 1)));
  }
  if (std::abs(changes.drift - 1) > 2 * arguments.test.threshold)
    notify("the machine's own speed drifted, which may hide a change; run again on an idle one");
  if (changes.wrong.empty()) return Outcome::done;
  for (const std::string& answer : std::span(changes.wrong).first(std::min(changes.wrong.size(), kMaxListed)))
    notify(answer);
  notify(fmt::format("{} answers became wrong", changes.wrong.size()));
  return Outcome::wrong_answer;
}

}  // namespace

void add_compare_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<CompareArguments>();
  CLI::App& command = *app.add_subcommand("compare", "Tell a real change between two results from noise");
  command.add_option("old", arguments->old_file, "The earlier result")->type_name("FILE")->required();
  command.add_option("new", arguments->new_file, "The later result")->type_name("FILE")->required();
  add_real(command, "--level", "P", arguments->test.level, 1e-4, 0.5,
           "The chance of a false alarm, over the whole table");
  add_real(command, "--threshold", "SHARE", arguments->test.threshold, 0, 10, "Smaller changes in time count as noise");
  add_choice(command, "--format", arguments->format, "How to print the table");
  command.callback([arguments, &invocation] { invocation.outcome = print_changes(*arguments, invocation.notify); });
}

}  // namespace navbench
