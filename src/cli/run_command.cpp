#include <csignal>
#include <memory>

#include "bench/audit.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_outputs.hpp"
#include "core/build_info.hpp"

namespace navbench {
namespace {

struct RunArguments {
  Selection selection;
  Method method;
  std::vector<std::string> outputs;
  bool strict = false;
};

// A second signal ends the program at once.
void finish_cleanly_on_signals() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int received) {
      interrupt_requested = true;
      std::signal(received, SIG_DFL);
    });
  }
}

std::filesystem::path demo_folder() {
  if (std::filesystem::is_directory(NAVBENCH_DEMO_DIR)) return NAVBENCH_DEMO_DIR;
  throw InputError(NAVBENCH_DEMO_DIR, "the demo is gone; name a .scen file or a folder of them");
}

RunRecord describe_run(const RunArguments& arguments, const Plan& plan, const Invocation& invocation) {
  return {.command = invocation.arguments,
          .seed = arguments.method.seed,
          .terrain = std::string(name_of(arguments.selection.terrain)),
          .endpoints = std::string(name_of(arguments.method.endpoints)),
          .warmup = arguments.method.warmup,
          .repeat = arguments.method.repeat,
          .inputs = plan.inputs,
          .indexes = {}};
}

Outcome run_benchmark(RunArguments& arguments, const Invocation& invocation) {
  Console console;
  const Listener listener = console.listener();
  finish_cleanly_on_signals();
  if (arguments.selection.inputs.empty()) arguments.selection.inputs = {demo_folder()};
  const Plan plan = make_plan(arguments.selection, listener);
  if (plan.query_count() == 0) console.say("there is no query to run; check the scenarios and --buckets");
  if (!kBuild.is_optimised) console.say("this is not an optimised build, so its times mean little");

  RunOutputs outputs(arguments.outputs);
  RunRecord record = describe_run(arguments, plan, invocation);
  Audit audit(arguments.selection.terrain);
  console.start_bar(plan.query_count() * arguments.method.answers_per_query());
  try {
    for (const PlannedScenario& planned : plan.scenarios) {
      const auto rows = run_scenario(planned, arguments.method, listener, record.indexes);
      outputs.write(rows);
      audit.add(planned, rows);
    }
  } catch (...) {
    outputs.finish(record, console);
    throw;
  }

  for (const std::string& finding : audit.findings()) console.say(finding);
  if (arguments.strict && audit.disagreements() == 0) {
    console.say(audit.compared_queries() == 0
                    ? "--strict had nothing to compare; add an optimal algorithm of the scenario's model, at radius 0"
                    : fmt::format("all {} proven answers match their scenarios", audit.compared_queries()));
  }
  record.complete = true;
  outputs.finish(record, console);
  return audit.wrong_rows() > 0 || (arguments.strict && audit.disagreements() > 0) ? Outcome::wrong_answer
                                                                                   : Outcome::done;
}

void take_buckets(const std::string& text, Selection& selection) {
  const auto ends = split(text, '-');
  const auto least = parse_whole(ends.front());
  const auto most = parse_whole(ends.back());
  if (ends.size() > 2 || !least || !most || *least > *most) {
    throw InputError("--buckets takes a rising range such as 10-20, not " + quote(text));
  }
  selection.least_bucket = *least;
  selection.most_bucket = *most;
}

}  // namespace

void add_run_command(CLI::App& app, Invocation& invocation) {
  constexpr std::int64_t kMostPasses = 100'000;
  const auto arguments = std::make_shared<RunArguments>();
  Selection& selection = arguments->selection;
  Method& method = arguments->method;
  CLI::App& command = *app.add_subcommand("run", "Time algorithms on scenarios, and check every answer");
  command.add_option("input", selection.inputs, ".scen files, or folders of them; none runs the demo")
      ->type_name("PATH");
  add_method_options(command, method, "dijkstra,astar,pra,tra");
  add_output_option(command, arguments->outputs);
  add_map_search_options(command, selection);
  add_whole(command, "--every", selection.every, 1, INT32_MAX, "Run only queries 0, N, 2N, ... of each scenario");
  add_parsed(command, "--buckets", "A-B", "Run only these buckets",
             [&selection](const std::string& text) { take_buckets(text, selection); });
  add_whole(command, "--warmup", method.warmup, 0, kMostPasses, "Untimed passes over each scenario");
  add_whole(command, "--repeat", method.repeat, 1, kMostPasses, "Timed passes; time_ns is their median");
  add_whole(command, "--seed", method.seed, 0, INT64_MAX, "Seeds the order of queries and algorithms");
  command.add_flag("--paths", method.with_paths, "Fill the path column");
  command.add_flag("--strict", arguments->strict, "Exit 1 where a proven length is not the scenario's");
  command.callback([arguments, &invocation] { invocation.outcome = run_benchmark(*arguments, invocation); });
}

}  // namespace navbench
