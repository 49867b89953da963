#include "cli/options.hpp"

#include <algorithm>
#include <iostream>

namespace navbench {

CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& value_name,
                        const std::string& help, const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value_name);
}

std::int64_t whole_between(const std::string& name, const std::string& text, std::int64_t least, std::int64_t most) {
  const auto value = parse_whole(text);
  if (value && *value >= least && *value <= most) return *value;
  throw InputError(fmt::format("{} takes a whole number from {} to {}, not {}", name, least, most, quote(text)));
}

double real_between(const std::string& name, std::string_view text, double least, double most) {
  const auto value = parse_real(trimmed(text));
  // Adding zero turns -0 into 0.
  if (value && *value >= least && *value <= most) return *value + 0.0;
  throw InputError(fmt::format("{} takes a number from {} to {}, not {}", name, least, most, quote(text)));
}

CLI::Option* add_real(CLI::App& command, const std::string& name, const std::string& value_name, double& target,
                      double least, double most, const std::string& help) {
  return add_parsed(command, name, value_name, help,
                    [=, &target](const std::string& text) { target = real_between(name, text, least, most); })
      ->default_str(target < least ? "" : fmt::to_string(target));
}

namespace {

void add_reading_options(CLI::App& command, Terrain& terrain, double& cell_size) {
  add_choice(command, "--terrain", terrain, "What can be walked: land and water; those and trees; land alone");
  add_real(command, "--cell-size", "C", cell_size, 1e-9, 1e9, "Rasterise a polygon map for the grid algorithms");
}

}  // namespace

void add_map_options(CLI::App& command, MapSource& map) {
  command.add_option("map", map.file, "A grid or polygon map")->type_name("FILE")->required();
  add_reading_options(command, map.terrain, map.cell_size);
  add_size_option(command, "Scale a grid map to this size first", [&](int width, int height) {
    map.width = width;
    map.height = height;
  });
}

void PictureOptions::add_to(CLI::App& command) {
  add_parsed(command, "--show", "LAYER[,LAYER...]",
             fmt::format("Draw these too: {}", fmt::join(names_of(Layer{}), ", ")), [this](const std::string& list) {
               for (const std::string_view name : split(list, ',')) layers.push_back(parse_name<Layer>(name, "layer"));
             });
  add_whole(command, "--level", level, 1, 100, "The level of PRA* to show");
}

Picture PictureOptions::draw(World& world, const MapSource& map) const {
  Picture picture(world, map.load_tiles());
  for (const Layer layer : layers) picture.add_layer(layer, level);
  return picture;
}

void add_size_option(CLI::App& command, const std::string& help, const std::function<void(int, int)>& take) {
  add_parsed(command, "--size", "WxH", help, [take](const std::string& text) {
    const auto sides = split(text, 'x');
    const std::int64_t across = parse_whole(sides.front()).value_or(0);
    const std::int64_t down = parse_whole(sides.back()).value_or(0);
    if (sides.size() > 2 || !is_allowed_size(across, down)) {
      throw InputError(fmt::format("--size takes WxH, with 1 to {} cells a side and {} in all, not {}",
                                   kMostCellsPerSide, kMostCells, quote(text)));
    }
    take(static_cast<int>(across), static_cast<int>(down));
  });
}

void add_point_option(CLI::App& command, const std::string& name, double& x, double& y, const std::string& help) {
  add_parsed(command, name, "X,Y", help, [&x, &y, name](const std::string& text) {
    const auto parts = split(text, ',');
    const auto column = parse_real(trimmed(parts.front()));
    const auto row = parse_real(trimmed(parts.back()));
    if (parts.size() != 2 || !column || !row) {
      throw InputError(fmt::format("{} takes x and y, such as 12,40, not {}", name, quote(text)));
    }
    x = *column;
    y = *row;
  })->required();
}

void add_map_search_options(CLI::App& command, Selection& selection) {
  auto* const map = command.add_option("--map", selection.map, "Use this map for every query")->type_name("FILE");
  command.add_option("--map-dir", selection.map_folder, "Look for maps here first")->type_name("DIR")->excludes(map);
  add_reading_options(command, selection.terrain, selection.cell_size);
}

void add_endpoints_option(CLI::App& command, Endpoints& endpoints) {
  add_choice(command, "--endpoints", endpoints, "Where in its cell a query in the plane starts and ends");
}

void add_output_option(CLI::App& command, std::vector<std::string>& files) {
  command.add_option("-o,--out", files, "Write rows to .csv, .json or .jsonl; - is CSV on standard output; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void add_method_options(CLI::App& command, Method& method, const std::string& default_specs) {
  using Texts = std::vector<std::string>;
  method.specs = parse_specs({default_specs});
  command
      .add_option_function<Texts>(
          "-a,--algo", [&](const Texts& lists) { method.specs = parse_specs(lists); },
          "name[:key=value]..., as 'navbench algorithms' lists them; repeatable")
      ->type_name("SPEC[,SPEC...]")
      ->default_str(default_specs)
      ->allow_extra_args(false);
  const auto take_radii = [&](const Texts& lists) {
    method.radii.clear();
    for (const std::string& list : lists) {
      for (const std::string_view text : split(list, ',')) {
        const double radius = real_between("--radius", text, 0, 1e6);
        if (std::ranges::count(method.radii, radius) == 0) method.radii.push_back(radius);
      }
    }
  };
  command.add_option_function<Texts>("--radius", take_radii, "The radius of the disc that moves")
      ->type_name("R[,R...]")
      ->default_str("0")
      ->allow_extra_args(false);
  add_endpoints_option(command, method.endpoints);
  add_parsed(command, "--timeout", "SECONDS", "Stop each query after this long", [&](const std::string& text) {
    method.limit_per_query =
        static_cast<Nanoseconds>(real_between("--timeout", text, 1e-9, 1e6) * kNanosecondsPerSecond);
  });
  command.add_flag_function(
      "--no-optimum", [&](std::int64_t count) { method.with_optimum = count <= 0; },
      "Leave optimal_length empty, to save its cost");
}

void write_output(const std::string& file, const std::string& text) {
  if (file != "-") return write_bytes(file, text);
  if (!(std::cout << text << std::flush)) throw InputError("cannot write to standard output");
}

}  // namespace navbench
