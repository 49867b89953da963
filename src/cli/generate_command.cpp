#include <memory>

#include "bench/convert.hpp"
#include "bench/generate_scenario.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "io/map_file.hpp"
#include "io/scenario_file.hpp"
#include "mesh/clean_polygons.hpp"
#include "world/generate.hpp"
#include "world/generate_polygons.hpp"

namespace navbench {
namespace {

struct GenerateArguments {
  MapRecipe map_recipe;
  int sides = 24;
  MapSource map;
  ScenarioRecipe scenario_recipe;
  std::string output = "-";
};

void write_generated_map(const GenerateArguments& arguments) {
  const MapRecipe& recipe = arguments.map_recipe;
  if (std::min(recipe.width, recipe.height) < std::max(kLeastGeneratedSide, recipe.passage_width + 2)) {
    throw InputError(fmt::format("a generated map needs {} cells a side, and room for a passage; raise --size",
                                 kLeastGeneratedSide));
  }
  if (recipe.kind != MapKind::round) return write_output(arguments.output, format_map(generate_map(recipe)));
  World world([&] { return clean_polygons(generate_round_obstacles(recipe, arguments.sides)); }, 0);
  write_output(arguments.output,
               format_world(world, arguments.output == "-" ? MapFormat::wkt : map_format_of(arguments.output)));
}

// The map is named by its path from the scenario, where the look-up will find it.
void write_generated_scenario(const GenerateArguments& arguments) {
  namespace fs = std::filesystem;
  World world = arguments.map.load();
  const fs::path map_path = fs::proximate(arguments.map.file, fs::absolute(arguments.output).parent_path());
  const Scenario scenario = generate_scenario(world, map_path.generic_string(), arguments.scenario_recipe);
  if (scenario.queries.empty())
    throw InputError(arguments.map.file, "found no two places that are connected; check --terrain");
  write_output(arguments.output, format_scenario(scenario));
}

}  // namespace

void add_generate_command(CLI::App& app) {
  const auto arguments = std::make_shared<GenerateArguments>();
  CLI::App& generate = *app.add_subcommand("generate", "Make a seeded map or scenario")->require_subcommand(1);
  const auto add_kind = [&](const std::string& name, const std::string& help, std::uint64_t& seed) -> CLI::App& {
    CLI::App& command = *generate.add_subcommand(name, help);
    command.add_option("-o,--out", arguments->output, "Where to write it")->type_name("FILE")->capture_default_str();
    add_whole(command, "--seed", seed, 0, INT64_MAX, "The same seed gives the same file");
    return command;
  };

  MapRecipe& recipe = arguments->map_recipe;
  CLI::App& map =
      add_kind("map", "Make a dungeon, a forest with cliffs, a maze, or polygons with round obstacles", recipe.seed);
  add_choice(map, "--kind", recipe.kind, "What to make");
  add_size_option(map, "The size; 256x256 by default", [&recipe](int width, int height) {
    recipe.width = width;
    recipe.height = height;
  });
  add_whole(map, "--sides", arguments->sides, 3, 1024, "The sides of each round obstacle");
  add_whole(map, "--passage", recipe.passage_width, 1, 64, "The width of corridors and maze lanes");
  add_parsed(map, "--trees", "SHARE", "How much of the map is trees or round obstacles",
             [&recipe](const std::string& text) { recipe.tree_density = real_between("--trees", text, 0, 0.6); })
      ->default_str(fmt::to_string(recipe.tree_density));
  map.callback([arguments] { write_generated_map(*arguments); });

  ScenarioRecipe& queries = arguments->scenario_recipe;
  CLI::App& scenario = add_kind("scenario", "Make queries for a map, in buckets of optimal length", queries.seed);
  add_map_options(scenario, arguments->map);
  add_whole(scenario, "--per-bucket", queries.per_bucket, 1, 100'000, "Queries in each bucket");
  add_whole(scenario, "--buckets", queries.most_buckets, 1, INT32_MAX, "The most buckets, each 4 cells of length wide");
  scenario.callback([arguments] { write_generated_scenario(*arguments); });
}

}  // namespace navbench
