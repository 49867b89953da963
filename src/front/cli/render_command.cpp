#include <memory>

#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "io/text/file_names.hpp"
#include "lab/execute/isolation.hpp"
#include "lab/tasks/draw/picture_file.hpp"
#include "lab/tasks/draw/query_scene.hpp"

namespace navbench {
namespace {

struct RenderArguments {
  MapArgument map;
  PictureOptions picture;
  std::string output = "-";
  std::optional<std::size_t> query;
  bool as_json = false;
};

void write_picture(const std::string& file, Picture& picture) {
  write_output(file, picture_bytes(file, picture.finish()));
}

Outcome render_query(RenderArguments& arguments, const Notify& notify) {
  RunConfig& config = arguments.map.config;
  if (arguments.map.width != 0) throw InputError("a scenario states the size of its map; leave out --size");
  if (arguments.as_json && config.timing.specs.empty()) throw InputError("--json prints paths; add --algo");
  for (const std::string& remark : config.remarks) notify(remark);
  require_loaded(config.timing.specs);
  config.selection.inputs = {arguments.map.file};
  const QueryScene scene = find_scene(config.selection, arguments.query.value_or(0), notify);
  engine::Map map(scene.source);
  config.timing.with_paths = true;
  const std::vector<Row> rows = config.timing.specs.empty()
                                    ? std::vector<Row>()
                                    : measure_isolated(map, {&scene.query, 1}, config.timing, {notify});
  if (arguments.as_json) {
    for (const Row& row : rows) write_output("-", dump(to_json(row)) + '\n');
  }
  if (!arguments.as_json || arguments.output != "-") {
    Picture picture(map);
    for (const Layer layer : arguments.picture.layers) picture.add_layer(layer, arguments.picture.level);
    if (arguments.picture.field_goal) picture.add_flow_field(*arguments.picture.field_goal);
    picture.add_searches(rows, config.timing.endpoints, config.timing.sight);
    write_picture(arguments.output, picture);
  }
  return std::ranges::count(rows, Status::wrong, &Row::status) > 0 ? Outcome::wrong_answer : Outcome::done;
}

Outcome render(RenderArguments& arguments, const Notify& notify) {
  if (arguments.query) return render_query(arguments, notify);
  if (extension_of(arguments.map.file) == ".scen")
    throw InputError(arguments.map.file, "this is a scenario; add --query N to draw its map at that query");
  engine::Map map = arguments.map.load(notify);
  Picture picture = arguments.picture.draw(map);
  write_picture(arguments.output, picture);
  return Outcome::done;
}

}  // namespace

void add_render_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<RenderArguments>();
  CLI::App& command = *app.add_subcommand("render", "Draw a map and its indexes as SVG, PNG or PDF");
  arguments->map.add_to(command);
  // Named apart from --map, which says where the map of a scenario is.
  command.remove_option(command.get_option("map"));
  command.add_option("input", arguments->map.file, "A grid or polygon map; with --query, a scenario")
      ->type_name("FILE")
      ->required();
  arguments->picture.add_to(command);
  command.add_option("-o,--out,--svg", arguments->output, "Where to write it; .png and .pdf choose those formats")
      ->type_name("FILE")
      ->capture_default_str();
  CLI::Option* const query = add_parsed(
      command, "--query", "N", "Draw the scenario's map as it stands at this query, which counts from 0",
      [arguments](const std::string& text) { arguments->query = integer_between("--query", text, 0, INT32_MAX); });
  const std::size_t general_options = command.get_options().size();
  arguments->map.config.timing.specs.clear();
  add_run_options(command, arguments->map.config,
                  {"algorithms", "radii", "endpoints", "timeout", "optimum", "sight", "map", "map_dir"});
  command.add_flag("--json", arguments->as_json, "Print the row of each path as a JSON object on one line");
  const std::vector<CLI::Option*> options = command.get_options();
  for (CLI::Option* const option : std::span(options).subspan(general_options)) option->needs(query);
  command.callback([arguments, &invocation] { invocation.outcome = render(*arguments, invocation.notify); });
}

}  // namespace navbench
