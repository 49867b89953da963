#include <memory>

#include "core/cleaning/clean_polygons.hpp"
#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"
#include "io/maps/map_file.hpp"
#include "io/scenarios/locate_files.hpp"
#include "io/scenarios/scenario_file.hpp"
#include "io/text/output_guard.hpp"
#include "lab/tasks/convert/convert.hpp"
#include "lab/tasks/generate/changes.hpp"
#include "lab/tasks/generate/grid_maps.hpp"
#include "lab/tasks/generate/polygon_maps.hpp"
#include "lab/tasks/generate/scenarios.hpp"

namespace navbench {
namespace {

struct GenerateArguments {
  MapRecipe map_recipe;
  int sides = 24;
  MapArgument map;
  ScenarioRecipe scenario_recipe;
  ChangeRecipe change_recipe;
  std::string output = "-";
};

void write_generated_map(const GenerateArguments& arguments) {
  const MapRecipe& recipe = arguments.map_recipe;
  if (std::min(recipe.width, recipe.height) < std::max(kMinGeneratedSide, recipe.passage_width + 2)) {
    throw InputError(
        fmt::format("a generated map needs {} cells a side, and room for a passage; raise --size", kMinGeneratedSide));
  }
  if (recipe.kind != MapKind::round) return write_output(arguments.output, format_map(generate_map(recipe)));
  World world([&] { return clean_polygons(generate_round_obstacles(recipe, arguments.sides)); }, 0);
  write_output(arguments.output,
               format_world(world, arguments.output == "-" ? MapFormat::wkt : map_format_of(arguments.output)));
}

// Other programs read the form of the GPPC, so that is written for any map that its patches can hold.
void write_changing_scenario(const GenerateArguments& arguments, const Notify& notify) {
  const MapSource source = arguments.map.source();
  const MapContent content = source.read(notify);
  if (!content.is_grid())
    throw InputError(arguments.map.file, "only a grid map can change; convert this one with --cell-size first");
  const TerrainCosts& costs = source.rule.costs;
  const bool fits_patches = !content.frame.crs && content.frame.origin == Point{} && !costs.are_values() &&
                            costs.names().empty() && (costs.empty() || costs.lists('.'));
  ChangeRecipe recipe = arguments.change_recipe;
  recipe.radius = arguments.scenario_recipe.radius;
  const std::uint64_t seed = arguments.scenario_recipe.seed;
  OutputGuard::check(arguments.output);  // before the patches are written
  auto [scenario, patches] = fits_patches ? generate_changes(content.tiles(), source.rule, recipe, seed)
                                          : generate_changes(content, source.rule, recipe, seed);
  if (!fits_patches) scenario.maps.front().stated_path = path_from_scenario(arguments.map.file, arguments.output);
  if (!patches.empty()) {
    if (arguments.output == "-") throw InputError("this changing scenario is two files; give -o NAME.scen");
    const auto patch_file = std::filesystem::path(arguments.output).replace_extension(".patch");
    (fits_patches ? scenario.maps.front() : scenario.patch_file).stated_path = patch_file.filename().string();
    write_output(patch_file.string(), format_patches(patches));
  }
  write_output(arguments.output, format_scenario(scenario));
}

void write_generated_scenario(const GenerateArguments& arguments, const Notify& notify) {
  engine::Map map = arguments.map.load(notify);
  World& world = map.world();
  const Scenario scenario =
      generate_scenario(world, path_from_scenario(arguments.map.file, arguments.output), arguments.scenario_recipe);
  if (scenario.queries.empty())
    throw InputError(arguments.map.file,
                     "found no two places that are connected; check --terrain, --blocked and --radius");
  if (!world.rule().is_default())
    notify("a scenario cannot name its movement rule, so its lengths are written as 0, which means unknown");
  write_output(arguments.output, format_scenario(scenario));
}

}  // namespace

void add_generate_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<GenerateArguments>();
  CLI::App& generate = *app.add_subcommand("generate", "Make a seeded map or scenario")->require_subcommand(1);
  const auto add_kind = [&](const std::string& name, const std::string& help, std::uint64_t& seed) -> CLI::App& {
    CLI::App& command = *generate.add_subcommand(name, help);
    command.add_option("-o,--out", arguments->output, "Where to write it")->type_name("FILE")->capture_default_str();
    add_integer(command, "--seed", seed, 0, INT64_MAX, "The same seed gives the same file");
    return command;
  };

  MapRecipe& recipe = arguments->map_recipe;
  CLI::App& map = add_kind(
      "map", "Make a dungeon, a forest with cliffs, a maze, terrain for --costs, or polygons with round obstacles",
      recipe.seed);
  add_choice(map, "--kind", recipe.kind, "What to make");
  add_size_option(map, "The size; 256x256 by default", [&recipe](int width, int height) {
    recipe.width = width;
    recipe.height = height;
  });
  add_integer(map, "--sides", arguments->sides, 3, 1024, "The sides of each round obstacle");
  add_integer(map, "--passage", recipe.passage_width, 1, 64, "The width of corridors and maze lanes");
  add_real(map, "--trees", "SHARE", recipe.tree_density, 0, 0.6, "How much of the map is trees or round obstacles");
  map.callback([arguments] { write_generated_map(*arguments); });

  ScenarioRecipe& queries = arguments->scenario_recipe;
  CLI::App& scenario = add_kind("scenario", "Make queries for a map, in buckets of optimal length", queries.seed);
  arguments->map.add_to(scenario);
  add_integer(scenario, "--per-bucket", queries.per_bucket, 1, 100'000, "Queries in each bucket");
  add_integer(scenario, "--buckets", queries.max_buckets, 1, INT32_MAX,
              "Fill only the first N buckets, each 4 cells of length wide, instead of the whole range")
      ->default_str("");
  add_real(scenario, "--radius", "R", queries.radius, 0, 1e6, "A disc of this radius can travel every query");
  ChangeRecipe& changes = arguments->change_recipe;
  add_parsed(scenario, "--changes", "KIND[,KIND...]", "Make the map change: trees, buildings, doors",
             [&changes](const std::string& list) {
               for (const std::string_view kind : split(list, ','))
                 changes.kinds.push_back(parse_name<Change>(kind, "kind of change"));
             });
  add_integer(scenario, "--edits", changes.edits, 0, 1'000'000, "How often it changes")->needs("--changes");
  add_integer(scenario, "--per-edit", changes.queries_per_edit, 1, 100'000, "Queries after each change")
      ->needs("--changes");
  add_integer(scenario, "--edit-size", changes.side, 1, 1024,
              "The side of a building or a clearing, and the widest door")
      ->needs("--changes");
  scenario.callback([arguments, &invocation] {
    (arguments->change_recipe.kinds.empty() ? write_generated_scenario : write_changing_scenario)(*arguments,
                                                                                                  invocation.notify);
  });
}

}  // namespace navbench
