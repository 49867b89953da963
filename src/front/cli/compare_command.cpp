#include <memory>

#include "core/base/notice.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "lab/results/compare.hpp"

namespace navbench {
namespace {

struct CompareArguments {
  std::filesystem::path old_file;
  std::filesystem::path new_file;
  ChangeTest test;
  std::vector<std::string> algorithms;
  LargestDifferences differences;
  bool lists_queries = false;
  TableFormat format = TableFormat::table;
};

Outcome print_changes(const CompareArguments& arguments, const Notify& notify) {
  constexpr std::size_t kMaxListed = 20;
  const std::vector<std::string>& names = arguments.algorithms;
  if (names.size() != 2 && (!names.empty() || arguments.new_file.empty()))
    throw InputError("give two results, or two algorithms of one result, as in -a astar,jps");
  const auto pair = names.empty() ? std::nullopt : std::optional(AlgorithmPair{names[0], names[1]});
  const Changes changes =
      compare_results(arguments.old_file, arguments.new_file.empty() ? arguments.old_file : arguments.new_file,
                      arguments.test, notify, pair, arguments.differences);
  const bool is_for_people = arguments.format == TableFormat::table;
  write_output("-",
               (arguments.lists_queries && !is_for_people ? changes.queries : changes.table).format(arguments.format));
  if (is_for_people && (pair || arguments.lists_queries) && !changes.queries.rows.empty()) {
    write_output("-", fmt::format("\nThe queries that differ most in {}{}:\n{}", name_of(arguments.differences.measure),
                                  pair ? fmt::format(", where old is {}", names[0]) : "",
                                  changes.queries.format(arguments.format)));
  }
  if (is_for_people) {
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
  CLI::App& command =
      *app.add_subcommand("compare", "Tell a real change between two results, or two algorithms, from noise");
  command.add_option("old", arguments->old_file, "The earlier result")->type_name("FILE")->required();
  command.add_option("new", arguments->new_file, "The later result; with --algo, it may be left out")
      ->type_name("FILE");
  command.add_option("-a,--algo", arguments->algorithms, "Compare the second of these with the first")
      ->type_name("OLD,NEW")
      ->allow_extra_args(false)
      ->delimiter(',');
  const CLI::Option* const list = add_integer(command, "--list", arguments->differences.count, 1, 1'000'000,
                                              "List this many queries that differ most");
  const CLI::Option* const by = add_choice(command, "--by", arguments->differences.measure, "In what they differ most");
  add_real(command, "--level", "P", arguments->test.level, 1e-4, 0.5,
           "The chance of a false alarm, over the whole table");
  add_real(command, "--threshold", "SHARE", arguments->test.threshold, 0, 10, "Smaller changes in time count as noise");
  add_choice(command, "--format", arguments->format, "How to print the table");
  command.callback([arguments, list, by, &invocation] {
    arguments->lists_queries = list->count() + by->count() > 0;
    invocation.outcome = print_changes(*arguments, invocation.notify);
  });
}

}  // namespace navbench
