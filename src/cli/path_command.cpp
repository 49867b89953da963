#include <memory>

#include <nlohmann/json.hpp>

#include "bench/measure.hpp"
#include "bench/posthoc.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "io/locate_files.hpp"

namespace navbench {
namespace {

struct PathArguments {
  MapSource map;
  Method method;
  Row query;
  bool as_json = false;
  std::string svg_file;
  std::string trace_file;
  PictureOptions picture;
};

std::string describe_row(const Row& row) {
  const auto first = std::ranges::find(columns(), "algorithm", &Column::name);
  std::string text;
  for (const Column& column : std::span(first, columns().end())) {
    if (const std::string value = column.text(row); !value.empty())
      text += fmt::format("{:<16}{}\n", column.name, value);
  }
  return text;
}

Outcome find_one_path(PathArguments& arguments) {
  if (!arguments.trace_file.empty() && arguments.method.contender_count() > 1) {
    throw InputError("a trace is of one search; give one algorithm and one radius with --trace");
  }
  World world = arguments.map.load();
  const Row& query = arguments.query;
  if (world.has_cells()) require_cells({query.start_x, query.start_y}, {query.goal_x, query.goal_y});
  arguments.query.map = plain_name(arguments.map.file);
  arguments.method.with_paths = true;
  const std::vector<Row> rows = measure(world, {&arguments.query, 1}, arguments.method);
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const Row& row : rows) texts.push_back(arguments.as_json ? dump(to_json(row)) + '\n' : describe_row(row));
  if (arguments.svg_file != "-" && arguments.trace_file != "-")
    write_output("-", fmt::format("{}", fmt::join(texts, arguments.as_json ? "" : "\n")));
  if (!arguments.svg_file.empty()) {
    Picture picture = arguments.picture.draw(world, arguments.map);
    picture.add_searches(rows, arguments.method.endpoints);
    write_output(arguments.svg_file, picture.finish());
  }
  if (!arguments.trace_file.empty()) {
    write_output(arguments.trace_file,
                 trace_search(world, rows.front(), arguments.method.endpoints, arguments.method.limit_per_query));
  }
  return std::ranges::count(rows, Status::wrong, &Row::status) > 0 ? Outcome::wrong_answer : Outcome::done;
}

}  // namespace

void add_path_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<PathArguments>();
  CLI::App& command = *app.add_subcommand("path", "Find and check one path");
  add_map_options(command, arguments->map);
  add_point_option(command, "--from", arguments->query.start_x, arguments->query.start_y, "The start");
  add_point_option(command, "--to", arguments->query.goal_x, arguments->query.goal_y, "The goal");
  add_method_options(command, arguments->method, "astar");
  command.add_flag("--json", arguments->as_json, "Print each row as a JSON object on one line");
  command.add_option("--svg", arguments->svg_file, "Draw the search and its path")->type_name("FILE");
  command.add_option("--trace", arguments->trace_file, "Write the search for the Posthoc viewer, as NAME.trace.json")
      ->type_name("FILE");
  arguments->picture.add_to(command);
  command.callback([arguments, &invocation] { invocation.outcome = find_one_path(*arguments); });
}

}  // namespace navbench
