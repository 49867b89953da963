#include "cli/options.hpp"

#include <algorithm>
#include <iostream>

#include "io/map_file.hpp"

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

void MapOptions::add_to(CLI::App& command) {
  command.add_option("map", file, "A .map file")->type_name("FILE")->required();
  add_terrain_option(command, terrain);
  add_size_option(command, width, height, "Scale the map to this size first");
}

TileMap MapOptions::load() const { return read_map(TextFile(file)).scaled(width, height); }

void add_terrain_option(CLI::App& command, Terrain& terrain) {
  add_choice(command, "--terrain", terrain, "What can be walked: land and water; those and trees; land alone");
}

void add_size_option(CLI::App& command, int& width, int& height, const std::string& help) {
  add_parsed(command, "--size", "WxH", help, [&](const std::string& text) {
    const auto sides = split(text, 'x');
    const std::int64_t across = parse_whole(sides.front()).value_or(0);
    const std::int64_t down = parse_whole(sides.back()).value_or(0);
    if (sides.size() > 2 || !is_allowed_size(across, down)) {
      throw InputError(fmt::format("--size takes WxH, with 1 to {} cells a side and {} in all, not {}",
                                   kMostCellsPerSide, kMostCells, quote(text)));
    }
    width = static_cast<int>(across);
    height = static_cast<int>(down);
  });
}

void add_map_search_options(CLI::App& command, Selection& selection) {
  auto* const map = command.add_option("--map", selection.map, "Use this map for every query")->type_name("FILE");
  command.add_option("--map-dir", selection.map_folder, "Look for maps here first")->type_name("DIR")->excludes(map);
  add_terrain_option(command, selection.terrain);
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
  command.add_flag_callback(
      "--no-optimum", [&] { method.with_optimum = false; }, "Leave optimal_length empty, to save its cost");
}

void write_output(const std::string& file, const std::string& text) {
  if (file != "-") return write_bytes(file, text);
  if (!(std::cout << text << std::flush)) throw InputError("cannot write to standard output");
}

}  // namespace navbench
