#include "algorithms/registry.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "algorithms/on_raster.hpp"
#include "algorithms/plugin/plugin_library.hpp"
#include "core/base/names.hpp"
#include "io/text/output_guard.hpp"

#ifdef NAVBENCH_HAS_DETOUR
#define NAVBENCH_WITH_DETOUR(row) row
#else
#define NAVBENCH_WITH_DETOUR(row)
#endif

// One row per algorithm: the function in its file that describes it.
#define NAVBENCH_ALGORITHMS(ROW)              \
  ROW(dijkstra_algorithm)                     \
  ROW(astar_algorithm)                        \
  ROW(focal_algorithm)                        \
  ROW(ara_algorithm)                          \
  ROW(dfs_algorithm)                          \
  ROW(pra_algorithm)                          \
  ROW(hpa_algorithm)                          \
  ROW(alt_algorithm)                          \
  ROW(jps_algorithm)                          \
  ROW(jps_plus_algorithm)                     \
  ROW(subgoal_algorithm)                      \
  ROW(cpd_algorithm)                          \
  ROW(jpsw_algorithm)                         \
  ROW(bidirectional_algorithm)                \
  ROW(field_algorithm)                        \
  ROW(dstar_algorithm)                        \
  ROW(lrta_algorithm)                         \
  ROW(rtaa_algorithm)                         \
  ROW(tba_algorithm)                          \
  ROW(ta_algorithm)                           \
  ROW(tra_algorithm)                          \
  ROW(midpoint_algorithm)                     \
  NAVBENCH_WITH_DETOUR(ROW(detour_algorithm)) \
  ROW(theta_algorithm)                        \
  ROW(anya_algorithm)                         \
  ROW(voronoi_algorithm)                      \
  ROW(polyanya_algorithm)                     \
  ROW(tangent_algorithm)                      \
  ROW(hub_algorithm)                          \
  ROW(plugin_algorithm)                       \
  ROW(gppc_algorithm)

namespace navbench {

#define NAVBENCH_DECLARE(describe) Algorithm describe();
NAVBENCH_ALGORITHMS(NAVBENCH_DECLARE)

std::span<const Algorithm> algorithms() {
#define NAVBENCH_CALL(describe) describe(),
  static const std::vector<Algorithm> kAlgorithms = {NAVBENCH_ALGORITHMS(NAVBENCH_CALL)};
  return kAlgorithms;
}

namespace {

std::shared_ptr<const Algorithm> borrowed(const Algorithm& algorithm) { return {std::shared_ptr<void>(), &algorithm}; }

const Algorithm* find_algorithm(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Algorithm& algorithm : algorithms()) {
    if (algorithm.name == name) return &algorithm;
    names.push_back(algorithm.name);
  }
  if (name == "detour") throw InputError("this build has no detour; install librecast-dev, and build again");
  throw InputError(fmt::format("unknown algorithm {}; {}", quote(name), offer_choices(name, names)));
}

// By Purpose.
constexpr std::array<std::string_view, 5> kSpecsForPurpose = {
    "jps,astar,polyanya,tangent,tra:f=inf", "astar,polyanya,tra:f=1",
    "astar,jps,jps+,subgoal,subgoal:index=ch,subgoal:index=hub,alt,jpsw,jpsw:landmarks=16,hpa,pra,"
    "polyanya,hub,tangent,tra,tra:f=1",
    "" NAVBENCH_WITH_DETOUR("detour"), "astar,jps,dstar,lrta,rtaa,tba"};

// Calls `parse` with the `key=value` that follow the name, and puts the spec before any error.
template <class Parse>
auto parse_assignments(std::string_view name, std::string_view text, Parse parse) {
  std::vector<std::string_view> assignments = split(text.substr(text.starts_with(name) ? name.size() : 0), ':');
  assignments.erase(assignments.begin());
  try {
    return parse(assignments);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", text, error.what()));
  }
}

Settings parse_settings(const Algorithm& algorithm, std::string_view text) {
  return parse_assignments(algorithm.name, text, [&](const std::vector<std::string_view>& assignments) {
    // What parameters a plug-in has is not known unless it loads.
    return Settings(algorithm.parameters,
                    algorithm.load_error.empty() ? assignments : only_declared(assignments, algorithm.parameters));
  });
}

std::shared_ptr<const Algorithm> algorithm_of(std::string_view text) {
  const Algorithm& row = *find_algorithm(text.substr(0, text.find(':')));
  if (row.bound_for != nullptr) {
    auto bounded = std::make_shared<Algorithm>(row);
    bounded->bound = row.bound_for(parse_settings(row, text));
    return bounded;
  }
  if (row.origin != Origin::plugin) return borrowed(row);
  return std::make_shared<Algorithm>(parse_assignments(row.name, text, load_plugin));
}

}  // namespace

Spec::Spec(std::string_view text) : Spec(algorithm_of(text), text) {}

Spec::Spec(const Algorithm& algorithm, std::string_view text) : Spec(borrowed(algorithm), text) {}

Spec::Spec(std::shared_ptr<const Algorithm> algorithm, std::string_view text)
    : text_(text),
      algorithm_(std::move(algorithm)),
      settings_(parse_settings(*algorithm_, text)),
      model_(algorithm_->origin != Origin::plugin &&
                     std::ranges::count(algorithm_->parameters, "model", &Parameter::name) > 0
                 ? parse_name<Model>(settings_.text("model"), "model")
                 : algorithm_->model) {
  if (const auto file = program()) OutputGuard::protect(*file);
}

std::optional<std::string> Spec::program() const {
  const auto parameter = std::ranges::find_if(algorithm_->parameters, [](const Parameter& each) {
    return each.kind == Parameter::Kind::program || each.kind == Parameter::Kind::library;
  });
  return parameter == algorithm_->parameters.end() ? std::nullopt : std::optional(settings_.text(parameter->name));
}

std::optional<std::string> Spec::refusal(const MovementRule& rule, double radius, Layers layers) const {
  if (rule.is_on_hexagons() && algorithm_->rules != Rules::hexagons_too)
    return "it is made for square cells, and this map has hexagons; use astar, alt or bidirectional";
  if (!rule.is_uniform() && algorithm_->rules < Rules::all)
    return "it takes all ground to cost the same, so it cannot honour --costs";
  if (!rule.is_default() && algorithm_->rules == Rules::default_only) {
    return fmt::format("it {}, so it cannot honour --moves or --diagonal-cost",
                       model_ == Model::plane ? "moves at any angle" : "knows only the default movement rule");
  }
  if (radius > algorithm_->max_radius) return fmt::format("it takes no radius above {}", algorithm_->max_radius);
  const Layers taken = algorithm_->layers_at(radius);
  if (layers <= taken) return std::nullopt;
  if (layers <= algorithm_->layers)
    return fmt::format("on a mesh with {} it moves only a point; bake the radius into the mesh", describe(layers));
  if (taken == Layers::floors) return "it cannot take the mesh's links; give --links none to leave them out";
  return fmt::format("it needs a flat map, and the mesh has {}", describe(layers));
}

std::unique_ptr<Planner> Spec::make_planner(World& world, double radius) const {
  if (const auto reason = world.layers() == Layers::flat
                              ? std::nullopt
                              : refusal(world.rule(), radius * world.frame().scale, world.layers()))
    throw Unsupported(*reason);
  World& space = (algorithm_->layers_at(radius) == Layers::flat ? world.flat() : world).for_model(model_);
  radius *= space.frame().scale;
  if (const auto reason = refusal(world.rule(), radius)) throw Unsupported(*reason);
  World& searched = model_ == Model::grid     ? space.narrowed(radius)
                    : algorithm_->needs_cells ? space.with_cells()
                                              : space;
  std::unique_ptr<Planner> planner = algorithm_->make(searched, settings_);
  planner->prepare(radius);
  if (space.has_cells() == searched.has_cells()) return planner;
  return std::make_unique<OnRaster>(std::move(planner), space.frame(), searched.frame(), searched.grid());
}

// A small world shows that as well as a large one, on which an index may take long to build.
bool Spec::updates_in_place(const MovementRule& rule, double radius) const {
  if (algorithm_->origin != Origin::built_in) return false;
  TileMap tiles(1, 1, Ground::land);
  tiles.at(0, 0).own_letter = rule.costs.cheapest_letter();
  tiles = tiles.scaled(8, 8);
  World world(tiles, rule);
  world.expect_edits();
  try {
    make_planner(world, radius);
    world.begin_updates(radius);
    make_planner(world, radius);
  } catch (const Unsupported&) {
    return false;
  }
  return !world.update(tiles, {{0, 0}, {1, 1}});
}

std::vector<Spec> suitable_specs(Purpose purpose, Model model, const MovementRule& rule, std::span<const double> radii,
                                 Layers layers) {
  const std::string_view list = kSpecsForPurpose.at(static_cast<std::size_t>(purpose));
  std::vector<Spec> specs = list.empty() ? std::vector<Spec>() : parse_specs({std::string(list)});
  std::erase_if(specs, [&](const Spec& spec) {
    return spec.model() != model ||
           std::ranges::all_of(radii, [&](double radius) { return spec.refusal(rule, radius, layers).has_value(); });
  });
  return specs;
}

Spec best_spec(Purpose purpose, Model model, const MovementRule& rule, double radius, Layers layers) {
  const std::vector<Spec> specs = suitable_specs(purpose, model, rule, {&radius, 1}, layers);
  if (specs.empty() && layers == Layers::links && radius > 0)
    throw Unsupported("no algorithm takes a disc over links; leave out --radius, or give --links none");
  if (specs.empty() && rule.is_on_hexagons()) throw Unsupported("on hexagons a path runs from cell to cell");
  if (specs.empty())
    throw Unsupported("a path in the plane has no moves or costs; leave out --moves and --diagonal-cost");
  return specs.front();
}

void require_loaded(std::span<const Spec> specs) {
  for (const Spec& spec : specs) {
    if (!spec.algorithm().load_error.empty()) throw InputError(spec.algorithm().load_error);
  }
}

std::vector<Spec> parse_specs(const std::vector<std::string>& lists) {
  std::vector<Spec> specs;
  for (const std::string& list : lists) {
    for (const std::string_view text : split(list, ',')) {
      if (std::ranges::count(specs, trimmed(text), &Spec::text) == 0) specs.emplace_back(trimmed(text));
    }
  }
  return specs;
}

}  // namespace navbench
