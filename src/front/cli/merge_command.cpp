#include <memory>

#include "front/cli/closing_table.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "lab/results/merge.hpp"
#include "lab/results/result_files.hpp"

namespace navbench {
namespace {

struct MergeArguments {
  std::vector<std::filesystem::path> parts;
  RunConfig config;
};

Outcome merge_parts(const MergeArguments& arguments, const Notify& notify) {
  const Merge merge(arguments.parts, notify);
  ResultFiles files(arguments.config.outputs, {arguments.config.force, notify});
  ClosingTable table(arguments.config.outputs);
  merge.for_each_scenario([&](std::span<const Row> rows) {
    files.write(rows);
    table.add(rows);
  });
  files.finish(merge.record());
  table.print(merge.record());
  return has_failed(merge.record(), find_in(merge.record(), "/meta/strict") == true) ? Outcome::wrong_answer
                                                                                     : Outcome::done;
}

}  // namespace

void add_merge_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<MergeArguments>();
  CLI::App& command = *app.add_subcommand("merge", "Put the shards of a run together");
  command.add_option("parts", arguments->parts, "The result of each shard")->type_name("FILE")->required();
  add_run_options(command, arguments->config, {"out", "force"});
  command.get_option("--out")->required();
  command.callback([arguments, &invocation] { invocation.outcome = merge_parts(*arguments, invocation.notify); });
}

}  // namespace navbench
