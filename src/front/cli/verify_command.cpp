#include <memory>

#include "core/base/notice.hpp"
#include "front/cli/closing_table.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "lab/results/problem.hpp"
#include "lab/results/result_files.hpp"
#include "lab/tasks/verify.hpp"

namespace navbench {
namespace {

struct VerifyArguments {
  Submission submission;
  RunConfig config;
};

Outcome verify_paths(const VerifyArguments& arguments, const Invocation& invocation) {
  constexpr std::size_t kMaxListed = 20;
  const Notify& notify = invocation.notify;
  const RunConfig& config = arguments.config;
  for (const std::string& remark : config.remarks) notify(remark);
  Submission submission = arguments.submission;
  submission.selection = config.selection;
  submission.endpoints = config.timing.endpoints;
  ResultFiles::check(config.outputs);
  const Verdicts verdicts = verify(submission, notify);
  ResultFiles outputs(config.outputs, {config.force, notify});
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < verdicts.rows.size(); ++i) {
    if (verdicts.rows[i].status != Status::wrong || ++wrong > kMaxListed) continue;
    notify(fmt::format("{}:{}: {}", submission.file.string(), verdicts.lines[i], verdicts.rows[i].note));
  }
  notify(fmt::format("{} of {} rows are wrong", wrong, verdicts.rows.size()));

  outputs.write(verdicts.rows);
  Json options;
  for (const std::string_view key : Problem::kOptions) options[std::string(key)] = run_option(key).value(config);
  // Only a run that sought the nearest goals has partial paths.
  options["nearest"] = std::ranges::count(verdicts.rows, Status::partial, &Row::status) > 0;
  Json record = start_record(this_program(), invocation.arguments, options, verdicts.inputs);
  record["meta"]["scenarios"] = verdicts.scenarios;
  outputs.finish(record);
  ClosingTable table(config.outputs);
  table.add(verdicts.rows);
  table.print(record);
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
  command.add_option("input", arguments->config.selection.inputs, "The .scen files or folders that its rows refer to")
      ->type_name("PATH");
  add_parsed(command, "--model", "grid|plane", "For a file without that column",
             [&submission](const std::string& text) { submission.model = parse_name<Model>(text, "--model"); });
  add_real(command, "--radius", "R", submission.radius, 0, 1e6, "For a file without that column");
  add_run_options(command, arguments->config, {"endpoints", "sight", "map", "map_dir", "out", "force"});
  add_reading_options(command, arguments->config);
  command.callback([arguments, &invocation] { invocation.outcome = verify_paths(*arguments, invocation); });
}

}  // namespace navbench
