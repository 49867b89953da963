#include "front/cli/options.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/ranges.h>

#include "io/text/output_guard.hpp"

namespace navbench {

CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& value_name,
                        const std::string& help, const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value_name);
}

CLI::Option* add_real(CLI::App& command, const std::string& name, const std::string& value_name, double& target,
                      double least, double most, const std::string& help) {
  return add_parsed(command, name, value_name, help,
                    [=, &target](const std::string& text) { target = real_between(name, text, least, most); })
      ->default_str(target < least ? "" : fmt::to_string(target));
}

namespace {

void add_run_option(CLI::App& command, RunConfig& config, const RunOption& option) {
  using Form = RunOption::Form;
  const std::string flags(option.flags);
  const std::string help(option.help);
  const auto set = [&config, &option](const std::vector<std::string>& texts) { option.set(config, texts); };
  if (option.form == Form::on_switch || option.form == Form::off_switch) {
    const bool when_given = option.form == Form::on_switch;
    command.add_flag_function(
        flags, [=](std::int64_t count) { set({(count > 0) == when_given ? "true" : "false"}); }, help);
    return;
  }
  CLI::Option* const added =
      option.form == Form::list
          ? command.add_option_function<std::vector<std::string>>(flags, set, help)->allow_extra_args(false)
          : command.add_option_function<std::string>(
                flags, [set](const std::string& text) { set({text}); }, help);
  added->type_name(option.value_name);
  if (option.key != "cell_size") added->default_str(as_typed(option.value(config)));
  if (option.key == "map_dir") added->excludes("--map");
}

}  // namespace

void add_run_options(CLI::App& command, RunConfig& config, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) add_run_option(command, config, run_option(key));
}

void add_reading_options(CLI::App& command, RunConfig& config) {
  add_run_options(command, config,
                  {"blocked", "only", "bounds", "crs", "up", "links", "bake", "terrain", "moves", "diagonal_cost",
                   "costs", "step_cost", "cell_size"});
}

void add_frame_option(CLI::App& command, std::optional<double>& frame_us) {
  add_parsed(command, "--frame-us", "B",
             "Also ask which has the best paths and never takes over B microseconds in a frame",
             [&frame_us](const std::string& text) { frame_us = real_between("--frame-us", text, 1e-3, 1e9); });
}

void MapArgument::add_to(CLI::App& command) {
  command.add_option("map", file, "A grid map, a polygon map or a mesh")->type_name("FILE")->required();
  add_reading_options(command, config);
  add_size_option(command, "Scale a grid map to this size first", [this](int across, int down) {
    width = across;
    height = down;
  });
}

void PictureOptions::add_to(CLI::App& command) {
  add_parsed(command, "--show", "LAYER[,LAYER...]",
             fmt::format("Draw these too: {}", fmt::join(names_of(Layer{}), ", ")), [this](const std::string& list) {
               for (const std::string_view name : split(list, ',')) layers.push_back(parse_name<Layer>(name, "layer"));
             });
  add_integer(command, "--level", level, 1, 100, "The level of PRA* to show");
  add_parsed(command, "--field", "X,Y", "Draw the flow field to this goal",
             [this](const std::string& text) { field_goal = parse_point("--field", text); });
}

Picture PictureOptions::draw(engine::Map& map) const {
  Picture picture(map);
  for (const Layer layer : layers) picture.add_layer(layer, level);
  if (field_goal) picture.add_flow_field(*field_goal);
  return picture;
}

void add_size_option(CLI::App& command, const std::string& help, const std::function<void(int, int)>& take) {
  add_parsed(command, "--size", "WxH", help, [take](const std::string& text) {
    const auto sides = split(text, 'x');
    const std::int64_t across = parse_integer(sides.front()).value_or(0);
    const std::int64_t down = parse_integer(sides.back()).value_or(0);
    if (sides.size() > 2 || !is_allowed_size(across, down)) {
      throw InputError(fmt::format("--size takes WxH, with 1 to {} cells a side and {} in all, not {}",
                                   kMaxCellsPerSide, kMaxCells, quote(text)));
    }
    take(static_cast<int>(across), static_cast<int>(down));
  });
}

Point parse_point(const std::string& name, const std::string& text) {
  const auto parts = split(text, ',');
  const auto column = parse_real(trimmed(parts.front()));
  const auto row = parse_real(trimmed(parts.back()));
  if (parts.size() != 2 || !column || !row)
    throw InputError(fmt::format("{} takes x and y, such as 12,40, not {}", name, quote(text)));
  return {*column, *row};
}

void add_position_option(CLI::App& command, const std::string& name, Position& target, const std::string& help) {
  add_parsed(command, name, "X,Y[,Z]", help, [&target, name](const std::string& text) {
    const auto parts = split(text, ',');
    const std::optional<double> z = parts.size() == 3 ? parse_real(trimmed(parts.back())) : std::nullopt;
    target = parse_point(name, z ? text.substr(0, text.rfind(',')) : text);
    target.z = z.value_or(NAN);
  })->required();
}

void write_output(const std::string& file, const std::string& text) {
  if (file != "-") {
    write_bytes(file, text);
    return OutputGuard::note_output(file);
  }
  if (!(std::cout << text << std::flush)) throw InputError("cannot write to standard output");
}

}  // namespace navbench
