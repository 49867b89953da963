#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_outputs.hpp"
#include "cli/run_session.hpp"
#include "report/merge.hpp"

namespace navbench {
namespace {

struct MergeArguments {
  std::vector<std::filesystem::path> parts;
  std::vector<std::string> outputs;
};

Outcome merge_parts(const MergeArguments& arguments) {
  for (const auto& part : arguments.parts) require_no_overwriting(part, arguments.outputs);
  RunOutputs outputs(arguments.outputs);
  const Merge merge(arguments.parts);
  merge.for_each_scenario([&](std::span<const Row> rows) { outputs.write(rows); });
  outputs.finish(merge.record());
  return outcome_of(merge.record(), find_in(merge.record(), "/meta/strict") == true);
}

}  // namespace

void add_merge_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<MergeArguments>();
  CLI::App& command = *app.add_subcommand("merge", "Put the shards of a run together");
  command.add_option("parts", arguments->parts, "The result of each shard")->type_name("FILE")->required();
  add_output_option(command, arguments->outputs);
  command.get_option("--out")->required();
  command.callback([arguments, &invocation] { invocation.outcome = merge_parts(*arguments); });
}

}  // namespace navbench
