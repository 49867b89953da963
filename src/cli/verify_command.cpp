#include <memory>

#include "bench/verify.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_outputs.hpp"

namespace navbench {
namespace {

struct VerifyArguments {
  Submission submission;
  std::vector<std::string> outputs;
};

Outcome verify_paths(const VerifyArguments& arguments, const Invocation& invocation) {
  constexpr std::size_t kMostListed = 20;
  const Submission& submission = arguments.submission;
  Console console;
  const Verdicts verdicts = verify(submission, console.listener());
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < verdicts.rows.size(); ++i) {
    if (verdicts.rows[i].status != Status::wrong || ++wrong > kMostListed) continue;
    console.say(fmt::format("{}:{}: {}", submission.file.string(), verdicts.lines[i], verdicts.rows[i].note));
  }
  console.say(fmt::format("{} of {} rows are wrong", wrong, verdicts.rows.size()));

  RunOutputs outputs(arguments.outputs);
  outputs.write(verdicts.rows);
  outputs.finish({.command = invocation.arguments,
                  .terrain = std::string(name_of(submission.selection.terrain)),
                  .endpoints = std::string(name_of(submission.endpoints)),
                  .inputs = verdicts.inputs,
                  .indexes = {},
                  .complete = true},
                 console);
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
  add_parsed(command, "--radius", "R", "For a file without that column",
             [&submission](const std::string& text) { submission.radius = real_between("--radius", text, 0, 1e6); });
  add_endpoints_option(command, submission.endpoints);
  add_map_search_options(command, submission.selection);
  add_output_option(command, arguments->outputs);
  command.callback([arguments, &invocation] { invocation.outcome = verify_paths(*arguments, invocation); });
}

}  // namespace navbench
