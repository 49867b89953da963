#include <memory>

#include "base/notice.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "convert/convert.hpp"
#include "crowd/group_simulation.hpp"
#include "draw/picture_file.hpp"
#include "io/text/file_names.hpp"
#include "runner/plan.hpp"

namespace navbench {
namespace {

struct GroupArguments {
  MapArgument map;
  GroupOrders orders;
  TableFormat format = TableFormat::table;
  std::vector<std::string> outputs;
  std::string svg_file;
};

TableFormat table_format_of(const std::string& file) {
  if (file == "-" || extension_of(file) == ".csv") return TableFormat::csv;
  if (extension_of(file) == ".json") return TableFormat::json;
  throw InputError(file, "cannot tell the format; end the name in .csv or .json");
}

// A simulation counts a grid in cells from (0, 0), so a grid with coordinates of its own goes to it as a mesh.
GroupOutcome simulate_in_plane(World& world, const MapSource& source, GroupOrders orders) {
  const Frame& frame = world.frame();
  orders.start = in_plane(world, orders.start);
  orders.goal = in_plane(world, orders.goal);
  if (!world.has_cells() || !world.rule().is_default() || (!frame.crs && frame.origin == Point{}))
    return simulate_group(world, orders);
  World cells(source.load_tiles().value_or(TileMap(1, 1)), world.rule(), {frame.origin, frame.scale});
  const MapSource mesh{.file = source.file, .reading = {.crs = CrsName::plane}};
  World polygons = mesh.build(mesh.parse(format_world(cells, MapFormat::mesh3)));
  for (Point* const end : {&orders.start, &orders.goal})
    *end = *end + (world.has_integer_ends() ? Point{0.5, 0.5} : Point{});
  return simulate_group(polygons, orders);
}

Outcome simulate_and_report(const GroupArguments& arguments, const Notify& notify) {
  const GroupOrders& orders = arguments.orders;
  std::ranges::for_each(arguments.outputs, table_format_of);
  World world = arguments.map.load(notify);
  if (world.has_integer_ends()) require_cells(orders.start, orders.goal);
  const GroupOutcome result = simulate_in_plane(world, arguments.map.source(), orders);

  const Table table = describe_group(orders, result);
  if (arguments.svg_file != "-" && std::ranges::count(arguments.outputs, "-") == 0)
    write_output("-", table.format(arguments.format));
  for (const std::string& file : arguments.outputs) write_output(file, table.format(table_format_of(file)));
  if (!arguments.svg_file.empty()) {
    Picture picture(world, arguments.map.source().load_tiles(notify));
    picture.add_group(result, orders.radius);
    write_output(arguments.svg_file, picture_bytes(arguments.svg_file, picture.finish()));
  }
  if (result.arrival_times.size() < orders.agents)
    notify("some units did not come to rest in the goal area; --svg shows where they ended");
  return result.overlaps + result.wall_overlaps > 0 ? Outcome::wrong_answer : Outcome::done;
}

}  // namespace

void add_group_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<GroupArguments>();
  GroupOrders& orders = arguments->orders;
  CLI::App& command = *app.add_subcommand("group", "Steer a group of discs along one path, or along a path each");
  arguments->map.add_to(command);
  add_point_option(command, "--from", orders.start.x, orders.start.y, "The units start round this point");
  add_point_option(command, "--to", orders.goal.x, orders.goal.y, "They come to rest round this point");
  add_integer(command, "--agents", orders.agents, 1, 100'000, "How many units");
  add_real(command, "--radius", "R", orders.radius, 1e-9, 1e6, "Of each unit");
  add_choice(command, "--plan", orders.plan, "One search for the group, or one for each unit");
  command.add_option("-a,--algo", orders.spec, "What searches")->type_name("SPEC")->capture_default_str();
  add_integer(command, "--seed", orders.seed, 0, INT64_MAX, "The same seed gives the same run");
  add_integer(command, "--steps", orders.max_steps, 1, INT32_MAX, "Stop after this many time steps, at 16 a second");
  add_choice(command, "--format", arguments->format, "How to print the report");
  command.add_flag_callback(
      "--json", [&format = arguments->format] { format = TableFormat::json; }, "The same as --format json");
  command.add_option("-o,--out", arguments->outputs, "Write the report to .csv or .json; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--svg", arguments->svg_file, "Write an animation")->type_name("FILE");
  command.callback(
      [arguments, &invocation] { invocation.outcome = simulate_and_report(*arguments, invocation.notify); });
}

}  // namespace navbench
