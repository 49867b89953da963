#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "front/cli/stop_signals.hpp"
#include "lab/tasks/conformance.hpp"

namespace navbench {

void add_conformance_command(CLI::App& app, Invocation& invocation) {
  struct Arguments {
    ConformanceConfig config;
    TableFormat format = TableFormat::table;
  };
  const auto arguments = std::make_shared<Arguments>();
  ConformanceConfig& config = arguments->config;
  config.run.timing.specs.clear();
  config.run.timing.limit_per_query = 2'000'000'000;
  CLI::App& command =
      *app.add_subcommand("conformance", "Test algorithms on awkward maps, with each radius and movement rule");
  add_run_options(command, config.run, {"algorithms", "seed", "timeout", "isolate"});
  command.get_option("--algo")->required();
  command.add_option("--check", config.checks, "Run only this check, by its name in the table; repeatable")
      ->type_name("NAME");
  add_integer(command, "--maps", config.maps, 1, 10'000,
              "How many small maps each check gets, and four times the number of large ones");
  command.add_option("--keep", config.folder, "Where the maps are kept if a check fails")
      ->type_name("DIR")
      ->capture_default_str();
  add_choice(command, "--format", arguments->format, "How to print the table");
  command.callback([arguments, &invocation] {
    const StopOnSignal signals;
    const ConformanceResult result = check_conformance(arguments->config, invocation.notify, signals.token());
    write_output("-", result.table.format(arguments->format));
    invocation.outcome = result.has_passed ? Outcome::done : Outcome::wrong_answer;
  });
}

}  // namespace navbench
