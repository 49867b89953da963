#include <memory>

#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "front/cli/stop_signals.hpp"
#include "io/text/backups.hpp"
#include "io/text/file_names.hpp"
#include "io/text/output_guard.hpp"
#include "lab/results/result_files.hpp"
#include "lab/tasks/crowd/group_report.hpp"
#include "lab/tasks/draw/picture_file.hpp"

namespace navbench {
namespace {

struct GroupArguments {
  MapArgument map;
  std::optional<Point> start;
  GroupOrders group;
  std::filesystem::path groups_file;
  Scene scene;
  TableFormat format = TableFormat::table;
  std::vector<std::string> outputs;
  std::string svg_file;
};

TableFormat table_format_of(const std::string& file) {
  if (file == "-" || extension_of(file) == ".csv") return TableFormat::csv;
  if (extension_of(file) == ".json") return TableFormat::json;
  throw InputError(file, "cannot tell the format; end the name in .csv or .json");
}

Scene scene_of(const GroupArguments& arguments, const Notify& notify) {
  Scene scene = arguments.scene;
  if (!arguments.groups_file.empty()) {
    read_scene(TextFile(arguments.groups_file, notify), arguments.group, scene);
  } else if (arguments.start && arguments.group.goal) {
    scene.groups.emplace_back(arguments.group).start = *arguments.start;
  } else {
    throw InputError("give --from and --to, or a file of --groups");
  }
  return scene;
}

SceneOutcome simulate_with_progress(engine::Map& map, const Scene& scene, Console& console) {
  constexpr double kParts = 1000;
  const StopOnSignal signals;
  console.start_bar(static_cast<std::size_t>(kParts));
  std::size_t shown = 0;
  SceneOutcome outcome = simulate_scene(map, scene, console.notifier(), signals.token(), [&](double share) {
    const std::size_t done = std::max(shown, static_cast<std::size_t>(share * kParts));
    console.advance(done - std::exchange(shown, done));
  });
  console.erase_bar();
  return outcome;
}

Outcome simulate_and_report(const GroupArguments& arguments, Console& console) {
  const Notify notify = console.notifier();
  std::ranges::for_each(arguments.outputs, table_format_of);
  const Scene scene = scene_of(arguments, notify);
  engine::Map map = arguments.map.load(notify);
  for (const std::string& file : arguments.outputs) OutputGuard::check(file);
  OutputGuard::check(arguments.svg_file);
  const SceneOutcome outcome = simulate_with_progress(map, scene, console);

  const Table table = describe_scene(scene, outcome);
  if (arguments.svg_file != "-" && std::ranges::count(arguments.outputs, "-") == 0)
    write_output("-", table.format(arguments.format));
  for (const std::string& file : arguments.outputs) {
    Backups{arguments.map.config.force, notify}.keep({file});
    write_output(file, table.format(table_format_of(file)));
  }
  if (!arguments.svg_file.empty()) {
    Picture picture(map);
    picture.add_groups(scene, outcome);
    write_output(arguments.svg_file, picture_bytes(arguments.svg_file, picture.finish()));
  }
  for (std::size_t i = 0; i < scene.groups.size(); ++i) {
    if (outcome.groups[i].arrival_times.size() == scene.groups[i].agents) continue;
    notify(outcome.is_cut_short
               ? fmt::format("units were still on their way at the cap of {} steps; raise --steps", scene.max_steps)
               : "some units are stuck, and did not come to rest in the goal area; --svg shows where they ended");
  }
  // DetourCrowd does not promise to keep units apart, so its overlaps are a finding and no fault.
  const bool has_contacts = outcome.contacts.overlaps + outcome.contacts.with_walls > 0;
  return has_contacts && scene.steering == SteeringKind::navbench ? Outcome::wrong_answer : Outcome::done;
}

}  // namespace

void add_group_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<GroupArguments>();
  GroupOrders& group = arguments->group;
  Scene& scene = arguments->scene;
  CLI::App& command = *app.add_subcommand("group", "Simulate groups of discs that march to their goals");
  arguments->map.add_to(command);
  add_parsed(command, "--from", "X,Y", "The units start round this point",
             [arguments](const std::string& text) { arguments->start = parse_point("--from", text); });
  add_parsed(command, "--to", "X,Y", "They come to rest round this point",
             [&group](const std::string& text) { group.goal = parse_point("--to", text); });
  command.add_option("--groups", arguments->groups_file, "A JSON file of groups, and of changes to the map")
      ->type_name("FILE")
      ->excludes("--from")
      ->excludes("--to");
  add_integer(command, "--agents", group.agents, 1, GroupOrders::kMaxAgents, "How many units");
  add_real(command, "--radius", "R", group.radius, 1e-9, 1e6, "Of each unit");
  add_parsed(command, "--speed", "V", "Of each unit, in map units a second; 4 radii by default",
             [&group](const std::string& text) { group.speed = real_between("--speed", text, 1e-9, 1e9); });
  add_choice(command, "--plan", scene.plan, "One search for each group, one for each unit, or a flow field");
  command.add_option("-a,--algo", scene.spec, "What searches")->type_name("SPEC")->capture_default_str();
  add_choice(command, "--steering", scene.steering, "Who moves the units; DetourCrowd also plans for itself");
  command.add_flag("--nearest", scene.seeks_nearest,
                   "Where the goal cannot be reached, go to the nearest point that can");
  add_integer(command, "--seed", scene.seed, 0, INT64_MAX, "The same seed gives the same run");
  add_integer(command, "--steps", scene.max_steps, 1, INT32_MAX, "Stop after this many time steps, at 16 a second");
  add_choice(command, "--format", arguments->format, "How to print the report");
  command.add_flag_callback(
      "--json", [&format = arguments->format] { format = TableFormat::json; }, "The same as --format json");
  command.add_option("-o,--out", arguments->outputs, "Write the report to .csv or .json; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_run_options(command, arguments->map.config, {"force"});
  command.add_option("--svg", arguments->svg_file, "Write an animation")->type_name("FILE");
  add_integer(command, "--frames", scene.max_frames, 2, 10'000, "The maximum number of its frames");
  command.callback(
      [arguments, &invocation] { invocation.outcome = simulate_and_report(*arguments, invocation.console); });
}

}  // namespace navbench
