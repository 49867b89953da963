#include <memory>

#include "bench/convert.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "core/notice.hpp"

namespace navbench {
namespace {

struct ConvertArguments {
  MapSource map;
  std::string output;
  std::optional<MapFormat> format;
};

void write_converted(const ConvertArguments& arguments) {
  const MapFormat format = arguments.format ? *arguments.format : map_format_of(arguments.output);
  write_output(arguments.output, convert_map(arguments.map, format));
  if (format != MapFormat::map || arguments.map.load_tiles()) return;
  const Point origin = arguments.map.load().with_cells().frame().to_user({});
  notify(fmt::format("cell (0, 0) has its top-left corner at ({}, {})", origin.x, origin.y));
}

}  // namespace

void add_convert_command(CLI::App& app) {
  const auto arguments = std::make_shared<ConvertArguments>();
  CLI::App& command = *app.add_subcommand("convert", "Write a map in another format");
  add_map_options(command, arguments->map);
  command.add_option("out", arguments->output, "A .map, .mesh, .poly, .wkt or .geojson file")
      ->type_name("FILE")
      ->required();
  add_parsed(
      command, "--format", fmt::format("{}", fmt::join(names_of(MapFormat{}), "|")), "Where the extension does not say",
      [&format = arguments->format](const std::string& text) { format = parse_name<MapFormat>(text, "--format"); });
  command.callback([arguments] { write_converted(*arguments); });
}

}  // namespace navbench
