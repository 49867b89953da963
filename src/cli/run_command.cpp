#include <csignal>
#include <memory>

#include "cli/options.hpp"
#include "cli/run_session.hpp"
#include "io/locate_files.hpp"
#include "io/suite_file.hpp"

namespace navbench {
namespace {

// A second signal ends the program at once.
void finish_cleanly_on_signals() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int received) {
      interrupt_requested = true;
      std::signal(received, SIG_DFL);
    });
  }
}

// Installed beside the program, or else in the source tree that it was built from.
std::filesystem::path demo_folder(const std::string& program) {
  std::error_code absent;
  std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", absent);
  if (absent) self = std::filesystem::weakly_canonical(program, absent);
  for (const auto& folder :
       {self.parent_path() / NAVBENCH_INSTALLED_DEMO, std::filesystem::path(NAVBENCH_SOURCE_DEMO)}) {
    if (std::filesystem::is_directory(folder, absent)) return folder.lexically_normal();
  }
  throw InputError("the demo is not installed; name a .scen file or a folder of them");
}

void take_buckets(const std::string& text, QueryFilter& filter) {
  const auto ends = split(text, '-');
  const auto least = parse_whole(ends.front());
  const auto most = parse_whole(ends.back());
  if (ends.size() > 2 || !least || !most || *least > *most)
    throw InputError("--buckets takes a rising range such as 10-20, not " + quote(text));
  filter.least_bucket = *least;
  filter.most_bucket = *most;
}

Shard parse_shard(const std::string& text) {
  const auto numbers = split(text, '/');
  const std::int64_t index = parse_whole(numbers.front()).value_or(-1);
  const std::int64_t count = parse_whole(numbers.back()).value_or(0);
  if (numbers.size() != 2 || index < 0 || index >= count || count > INT32_MAX) {
    throw InputError("--shard takes I/N with I from 0 to N - 1, such as 0/4, not " + quote(text));
  }
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

// The shards of one suite must not write to one file.
std::string name_for_shard(const std::string& file, Shard shard) {
  if (file == "-") return file;
  std::filesystem::path path(file);
  return path.replace_extension(fmt::format(".{}-of-{}{}", shard.index, shard.count, path.extension().string()))
      .string();
}

bool is_given(const CLI::App& command, const std::string& name) {
  return name == "--map" || name == "--map-dir" ? command.count("--map") + command.count("--map-dir") > 0
                                                : command.count(name) > 0;
}

// Each key goes through the parser of its flag, unless that flag was given.
void apply_suite(CLI::App& command, RunArguments& arguments) {
  std::vector<std::filesystem::path>& inputs = arguments.selection.inputs;
  const auto is_suite = [](const std::filesystem::path& input) {
    return extension_of(input) == ".json" && !std::filesystem::is_directory(input);
  };
  const auto found = std::ranges::find_if(inputs, is_suite);
  if (found == inputs.end()) return;
  const std::filesystem::path file = *found;
  auto place = inputs.erase(found);
  if (std::ranges::any_of(inputs, is_suite)) throw InputError(file, "a run takes one suite; run the others apart");

  for (SuiteOption& option : read_suite(TextFile(file))) {
    if (option.name == "input") inputs.insert(place, option.values.begin(), option.values.end());
    if (option.name == "input" || is_given(command, option.name)) continue;
    if (arguments.shard && (option.name == "--out" || option.name == "--samples")) {
      for (std::string& value : option.values) value = name_for_shard(value, *arguments.shard);
    }
    try {
      command.get_option(option.name)->add_result(option.values)->run_callback();
    } catch (const std::runtime_error& error) {
      throw InputError(file, option.line, error.what());
    }
  }
  if (inputs.empty()) throw InputError(file, 1, R"(the suite names no scenario; add "scenarios": ["*.scen"])");
  require_no_overwriting(file, arguments.outputs);
}

}  // namespace

void add_run_command(CLI::App& app, Invocation& invocation) {
  constexpr std::int64_t kMostPasses = 100'000;
  const auto arguments = std::make_shared<RunArguments>();
  Selection& selection = arguments->selection;
  Method& method = arguments->method;
  CLI::App& command = *app.add_subcommand("run", "Time algorithms on scenarios, and check every answer");
  command.add_option("input", selection.inputs, ".scen files, folders of them, or a suite .json; none runs the demo")
      ->type_name("PATH");
  add_method_options(command, method, "dijkstra,astar,pra,tra");
  add_output_option(command, arguments->outputs);
  add_map_search_options(command, selection);
  add_whole(command, "--every", selection.filter.every, 1, INT32_MAX,
            "Run only queries 0, N, 2N, ... of each scenario");
  add_parsed(command, "--buckets", "A-B", "Run only these buckets",
             [&selection](const std::string& text) { take_buckets(text, selection.filter); });
  add_whole(command, "--warmup", method.warmup, 0, kMostPasses, "Untimed passes over each scenario");
  add_whole(command, "--repeat", method.repeat, 1, kMostPasses, "Timed passes; time_ns is their median");
  add_whole(command, "--seed", method.seed, 0, INT64_MAX, "Seeds the order of queries and algorithms");
  add_choice(command, "--update", method.upkeep, "How indexes follow a changing map");
  command.add_flag("--paths", method.with_paths, "Fill the path column");
  command.add_flag("--strict", arguments->strict, "Exit 1 where a proven length is not the scenario's");
  command.add_option("--samples", arguments->samples_file, "Write the time of every repeat, as CSV")->type_name("FILE");
  add_whole(command, "--jobs", arguments->jobs.count, 1, 1024, "Threads that measure side by side");
  command.add_flag("--pin", arguments->jobs.pinned, "Tie each job to a core");
  command.add_flag("--resume", arguments->resume, "Finish the run that this command began");
  command.add_flag("--dry-run", arguments->is_dry_run, "Check the inputs, options and outputs, and measure nothing");
  add_parsed(command, "--shard", "I/N", "Run only scenario files I, I + N, ...; I counts from 0",
             [&shard = arguments->shard](const std::string& text) { shard = parse_shard(text); });
  command.callback([arguments, &command, &invocation] {
    apply_suite(command, *arguments);
    if (arguments->selection.inputs.empty()) arguments->selection.inputs = {demo_folder(invocation.arguments.front())};
    finish_cleanly_on_signals();
    invocation.outcome = run_benchmark(*arguments, invocation);
  });
}

}  // namespace navbench
