#include "base/this_program.hpp"
#include "cli/closing_table.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/recommendation.hpp"
#include "cli/stop_signals.hpp"
#include "runner/run.hpp"
#include "runner/suite_file.hpp"

namespace navbench {
namespace {

// Installed beside the program, or else in the source tree that it was built from.
std::filesystem::path demo_folder() {
  std::error_code absent;
  const std::filesystem::path self = std::filesystem::canonical(this_program(), absent);
  for (const auto& folder :
       {self.parent_path() / NAVBENCH_INSTALLED_DEMO, std::filesystem::path(NAVBENCH_SOURCE_DEMO)}) {
    if (std::filesystem::is_directory(folder, absent)) return folder.lexically_normal();
  }
  throw InputError("the demo is not installed; name a .scen file or a folder of them");
}

class TerminalObserver final : public Observer {
 public:
  TerminalObserver(Console& console, ClosingTable& table) : console_(console), table_(table) {}

  void on_notice(const std::string& remark) override { console_.say(remark); }
  void on_start(std::size_t total_answers) override { console_.start_bar(total_answers); }
  void on_progress(std::size_t new_answers) override { console_.advance(new_answers); }
  void on_rows(std::span<const Row> rows) override {
    table_.add(rows);
    recommendation_.add(rows);
  }

  const Recommendation& recommendation() const { return recommendation_; }

 private:
  Console& console_;
  ClosingTable& table_;
  Recommendation recommendation_;
};

Outcome run_and_print(const RunConfig& typed, Invocation& invocation) {
  // A suite may send the rows to standard output, which decides whether there is a table.
  RunConfig config = expand_suite(typed, invocation.notify);
  if (config.selection.inputs.empty()) config.selection.inputs = {demo_folder()};
  config.command = invocation.arguments;

  ClosingTable table(config.outputs);
  TerminalObserver observer(invocation.console, table);
  const StopOnSignal signals;
  const RunResult result = run(config, observer, signals.token());
  invocation.console.erase_bar();
  if (result.has_rows) table.print(result.record);
  if (result.has_only_maps && std::ranges::count(config.outputs, "-") == 0)
    write_output("-", observer.recommendation().text());
  return has_failed(result.record, config.strict) ? Outcome::wrong_answer : Outcome::done;
}

}  // namespace

void add_run_command(CLI::App& app, Invocation& invocation) {
  const auto config = std::make_shared<RunConfig>();
  CLI::App& command = *app.add_subcommand("run", "Time algorithms on maps or scenarios, and check every answer");
  command
      .add_option("input", config->selection.inputs,
                  "Maps, .scen files, folders of those .scen files, or a suite .json; none runs the demo")
      ->type_name("PATH");
  for (const RunOption& option : run_options()) add_run_options(command, *config, {option.key});
  command.callback([config, &invocation] { invocation.outcome = run_and_print(*config, invocation); });
}

}  // namespace navbench
