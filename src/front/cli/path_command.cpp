#include <memory>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "io/text/file_names.hpp"
#include "lab/execute/isolation.hpp"
#include "lab/judge/likely_cause.hpp"
#include "lab/tasks/draw/picture_file.hpp"
#include "lab/tasks/draw/posthoc.hpp"

namespace navbench {
namespace {

struct PathArguments {
  MapArgument map;
  Position start;
  Position goal;
  bool as_json = false;
  std::string svg_file;
  std::string trace_file;
  PictureOptions picture;
};

Outcome find_one_path(PathArguments& arguments, const Notify& notify) {
  TimingOptions& timing = arguments.map.config.timing;
  if (!arguments.trace_file.empty() && timing.entry_count() > 1) {
    throw InputError("a trace is of one search; give one algorithm and one radius with --trace");
  }
  if (!arguments.trace_file.empty() && timing.sight > 0)
    throw InputError("a trace is of a search on a known map; with --sight, --svg draws the walk");
  if (timing.seeks_nearest && timing.sight > 0) throw InputError(std::string(engine::kNearestNeedsKnownMap));
  require_loaded(timing.specs);
  if (!arguments.trace_file.empty() && timing.specs.front().algorithm().origin == Origin::plugin)
    throw InputError("a plug-in does not show its expansions, so it has no trace; --svg draws its path");
  engine::Map map = arguments.map.load(notify);
  const World& world = map.world();
  if (!arguments.trace_file.empty() && world.layers() != Layers::flat)
    throw InputError(
        "the Posthoc viewer shows one floor, so a mesh with floors or links has no trace; --svg draws its path");
  if (world.has_integer_ends()) require_cells(arguments.start, arguments.goal);
  // An end that is no place of the map is bad input, and no fault of an algorithm.
  Placement(map.world(), world.has_cells() ? Model::grid : Model::plane, timing.endpoints)
      .query(arguments.start, arguments.goal, 0);
  Row query{.map = plain_name(arguments.map.file)};
  query.set_ends(arguments.start, arguments.goal);
  timing.with_paths = true;
  const RunConfig& config = arguments.map.config;
  if (!config.given.contains("algorithms") && !world.has_cells() && config.selection.cell_size == 0)
    timing.specs = {
        best_spec(Purpose::optimum, Model::plane, world.rule(), std::ranges::max(timing.radii), world.layers())};
  const std::vector<Row> rows = measure_isolated(map, {&query, 1}, timing, {notify});
  if (const auto cause = find_likely_cause(arguments.map.source(), rows)) notify(*cause);
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const Row& row : rows) texts.push_back(arguments.as_json ? dump(to_json(row)) + '\n' : describe_row(row));
  if (arguments.svg_file != "-" && arguments.trace_file != "-")
    write_output("-", fmt::format("{}", fmt::join(texts, arguments.as_json ? "" : "\n")));
  if (!arguments.svg_file.empty()) {
    Picture picture = arguments.picture.draw(map);
    picture.add_searches(rows, timing.endpoints, timing.sight);
    write_output(arguments.svg_file, picture_bytes(arguments.svg_file, picture.finish()));
  }
  if (!arguments.trace_file.empty()) {
    if (rows.front().status == Status::partial)
      notify("the trace is of the search for the goal itself; give the path's end as --to");
    write_output(arguments.trace_file, trace_search(map, rows.front(), timing.endpoints, timing.limit_per_query));
    if (arguments.trace_file != "-" && !arguments.trace_file.ends_with(".trace.json")) {
      notify("the trace is written; to open it in the Posthoc viewer, give it a name that ends in .trace.json");
    }
  }
  return std::ranges::count(rows, Status::wrong, &Row::status) > 0 ? Outcome::wrong_answer : Outcome::done;
}

}  // namespace

void add_path_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<PathArguments>();
  CLI::App& command = *app.add_subcommand("path", "Find and check one path");
  arguments->map.add_to(command);
  add_position_option(command, "--from", arguments->start, "The start");
  add_position_option(command, "--to", arguments->goal, "The goal");
  arguments->map.config.timing.specs = {Spec("astar")};
  add_run_options(
      command, arguments->map.config,
      {"algorithms", "radii", "endpoints", "timeout", "optimum", "nearest", "sight", "index_cache", "isolate"});
  command.add_flag("--json", arguments->as_json, "Print each row as a JSON object on one line");
  command.add_option("--svg", arguments->svg_file, "Draw the search and its path")->type_name("FILE");
  command.add_option("--trace", arguments->trace_file, "Write the search for the Posthoc viewer, as NAME.trace.json")
      ->type_name("FILE");
  arguments->picture.add_to(command);
  command.callback([arguments, &invocation] { invocation.outcome = find_one_path(*arguments, invocation.notify); });
}

}  // namespace navbench
