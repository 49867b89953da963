#include <memory>

#include "bench/verify.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_outputs.hpp"
#include "core/notice.hpp"

namespace navbench {
namespace {

struct VerifyArguments {
  Submission submission;
  std::vector<std::string> outputs;
};

Outcome verify_paths(const VerifyArguments& arguments, const Invocation& invocation) {
  constexpr std::size_t kMostListed = 20;
  const Submission& submission = arguments.submission;
  RunOutputs outputs(arguments.outputs);
  const Verdicts verdicts = verify(submission);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < verdicts.rows.size(); ++i) {
    if (verdicts.rows[i].status != Status::wrong || ++wrong > kMostListed) continue;
    notify(fmt::format("{}:{}: {}", submission.file.string(), verdicts.lines[i], verdicts.rows[i].note));
  }
  notify(fmt::format("{} of {} rows are wrong", wrong, verdicts.rows.size()));

  outputs.write(verdicts.rows);
  const Json options{{"terrain", name_of(submission.selection.terrain)},
                     {"endpoints", name_of(submission.endpoints)},
                     {"cell_size", json_number(submission.selection.cell_size)}};
  outputs.finish(start_record(invocation.arguments, options, verdicts.inputs));
  return wrong > 0 ? Outcome::wrong_answer : Outcome::done;
}

}  // namespace

void add_verify_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<VerifyArguments>();
  Submission& submission = arguments->submission;
  CLI::App& command = *app.add_subcommand("verify", "Check and score paths that another program made");
  command.add_option("paths", submission.file, "A CSV with a column 'path' of WKT line strings")
      ->type_name("FILE")
      ->required();
  command.add_option("input", submission.selection.inputs, "The .scen files or folders that its rows refer to")
      ->type_name("PATH");
  add_parsed(command, "--model", "grid|plane", "For a file without that column",
             [&submission](const std::string& text) { submission.model = parse_name<Model>(text, "--model"); });
  add_real(command, "--radius", "R", submission.radius, 0, 1e6, "For a file without that column");
  add_endpoints_option(command, submission.endpoints);
  add_map_search_options(command, submission.selection);
  add_output_option(command, arguments->outputs);
  command.callback([arguments, &invocation] { invocation.outcome = verify_paths(*arguments, invocation); });
}

}  // namespace navbench
