#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace navbench {
namespace {

struct RenderArguments {
  MapSource map;
  PictureOptions picture;
  std::string output = "-";
};

}  // namespace

void add_render_command(CLI::App& app) {
  const auto arguments = std::make_shared<RenderArguments>();
  CLI::App& command = *app.add_subcommand("render", "Draw a map and its indexes as SVG");
  add_map_options(command, arguments->map);
  arguments->picture.add_to(command);
  command.add_option("-o,--out,--svg", arguments->output, "Where to write it")
      ->type_name("FILE")
      ->capture_default_str();
  command.callback([arguments] {
    World world = arguments->map.load();
    write_output(arguments->output, arguments->picture.draw(world, arguments->map).finish());
  });
}

}  // namespace navbench
