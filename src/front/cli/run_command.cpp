#include "core/base/this_program.hpp"
#include "front/cli/closing_table.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "front/cli/stop_signals.hpp"
#include "lab/advice/advice.hpp"
#include "lab/config/suite_file.hpp"
#include "lab/execute/run.hpp"
#include "lab/tasks/draw/picture_file.hpp"
#include "lab/tasks/draw/query_scene.hpp"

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
  TerminalObserver(Console& console, ClosingTable& table, bool keeps_rows)
      : console_(console), table_(table), keeps_rows_(keeps_rows) {}

  void on_notice(const std::string& remark) override { console_.say(remark); }
  void on_start(std::size_t total_answers) override { console_.start_bar(total_answers); }
  void on_progress(std::size_t new_answers) override { console_.advance(new_answers); }
  void on_rows(std::span<const Row> rows) override {
    table_.add(rows);
    if (keeps_rows_) rows_.insert(rows_.end(), rows.begin(), rows.end());
  }

  std::span<const Row> rows() const { return rows_; }

 private:
  Console& console_;
  ClosingTable& table_;
  bool keeps_rows_;
  std::vector<Row> rows_;
};

Outcome run_and_print(const RunConfig& typed, const std::string& picture_file, std::optional<double> frame_us,
                      Invocation& invocation) {
  // A suite may send the rows to standard output, which decides whether there is a table.
  RunConfig config = expand_suite(typed, invocation.notify);
  if (config.selection.inputs.empty()) config.selection.inputs = {demo_folder()};
  config.command = invocation.arguments;

  const bool is_one_query = config.selection.filter.query.has_value();
  const bool has_terminal = std::ranges::count(config.outputs, "-") == 0 && picture_file != "-";
  if (!picture_file.empty() &&
      (config.selection.inputs.size() != 1 || std::filesystem::is_directory(config.selection.inputs.front())))
    throw InputError("--svg draws one query; give one scenario file");
  if (!picture_file.empty()) config.timing.with_paths = true;

  config.prints_ranking = has_terminal && !is_one_query;
  config.measures_memory = !is_one_query && config.outputs != std::vector<std::string>{"-"};
  ClosingTable table(config.outputs, frame_us);
  TerminalObserver observer(invocation.console, table, is_one_query);
  const StopOnSignal signals;
  const RunResult result = run(config, observer, signals.token());
  invocation.console.erase_bar();
  for (const Row& row : has_terminal ? observer.rows() : std::span<const Row>())
    write_output("-", fmt::format("{:<16}{}\n{}\n", "scenario", row.scenario, describe_row(row)));
  if (result.has_rows && !is_one_query) table.print(result.record);
  if (result.has_only_maps && config.prints_ranking) {
    write_output("-", format_advice(advise(table.summary()), false));
  } else if (result.has_rows && frame_us && config.prints_ranking) {
    write_output("-", format_frame_advice(advise(table.summary())));
  }
  if (result.has_rows && !picture_file.empty())
    write_output(picture_file, picture_bytes(picture_file, draw_replay(config, observer.rows())));
  // Only now, so that a plug-in that cannot be loaded costs the other algorithms nothing.
  require_loaded(config.timing.specs);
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
  const auto picture_file = std::make_shared<std::string>();
  command.add_option("--svg", *picture_file, "Draw that query and its paths")->type_name("FILE")->needs("--query");
  const auto frame_us = std::make_shared<std::optional<double>>();
  add_frame_option(command, *frame_us);
  command.callback([config, picture_file, frame_us, &invocation] {
    invocation.outcome = run_and_print(*config, *picture_file, *frame_us, invocation);
  });
}

}  // namespace navbench
