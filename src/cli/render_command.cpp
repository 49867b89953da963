#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace navbench {
namespace {

struct RenderArguments {
  MapArgument map;
  PictureOptions picture;
  std::string output = "-";
};

}  // namespace

void add_render_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<RenderArguments>();
  CLI::App& command = *app.add_subcommand("render", "Draw a map and its indexes as SVG");
  arguments->map.add_to(command);
  arguments->picture.add_to(command);
  command.add_option("-o,--out,--svg", arguments->output, "Where to write it")
      ->type_name("FILE")
      ->capture_default_str();
  command.callback([arguments, &invocation] {
    World world = arguments->map.load(invocation.notify);
    write_output(arguments->output, arguments->picture.draw(world, arguments->map.source()).finish());
  });
}

}  // namespace navbench
