#include "lab/config/adapt_to_plan.hpp"

#include <fmt/format.h>

#include "engine/pathfinder.hpp"

namespace navbench {
namespace {

void refuse_unsuitable_options(const RunConfig& config, const Plan& plan) {
  if (config.timing.sight > 0 && config.timing.seeks_nearest)
    throw InputError(std::string(engine::kNearestNeedsKnownMap));
  if (plan.drawn_count() == 0 && config.given.contains("queries"))
    throw InputError("--queries is for an input that is a map; to run fewer of a scenario's queries, give --every");
  if (!config.selection.query_file.empty() && config.given.contains("queries"))
    throw InputError("--queries draws queries, and --query-file lists them; give one of the two");
  if (!config.scenario_file.empty() && (plan.drawn_count() != 1 || plan.scenarios.size() != 1))
    throw InputError("--save-scenario saves the queries that are drawn for a map; give one map as the only input");
}

std::vector<Spec> specs_for_bare_maps(const RunConfig& config, const Plan& plan, const Notify& notify) {
  const bool has_cells =
      config.selection.cell_size > 0 || std::ranges::any_of(plan.scenarios, [](const PlannedScenario& planned) {
        return planned.models.front() == Model::grid;
      });
  const std::optional<Layers> layers = std::ranges::max_element(plan.scenarios, {}, &PlannedScenario::layers)->layers;
  std::vector<Spec> specs;
  const auto add = [&](Purpose purpose, Model model, Layers taken) {
    std::ranges::copy(
        suitable_specs(purpose, model, has_cells ? plan.rule : MovementRule(), config.timing.radii, taken),
        std::back_inserter(specs));
  };
  if (has_cells) add(Purpose::advice, Model::grid, Layers::flat);
  add(Purpose::advice, Model::plane, layers.value_or(Layers::flat));
  if (layers) add(Purpose::incumbent, Model::plane, *layers);
  if (layers == Layers::links) notify("few algorithms take links; to try the others too, give --links none");
  return specs;
}

void adapt_to_edits(TimingOptions& timing, const MovementRule& rule, std::size_t edit_every) {
  for (const Spec& detour : suitable_specs(Purpose::incumbent, Model::plane, rule, timing.radii))
    timing.specs.emplace_back(detour.text() + ":tiles=32");
  // No index is built in less than the time that a thousand of its queries save.
  constexpr std::size_t kQueriesToRepayABuild = 1000;
  if (edit_every >= kQueriesToRepayABuild || timing.update_mode == UpdateMode::rebuild) return;
  std::erase_if(timing.specs, [&](const Spec& spec) {
    return std::ranges::none_of(timing.radii, [&](double radius) { return spec.updates_in_place(rule, radius); });
  });
}

}  // namespace

void adapt_to_plan(RunConfig& config, const Plan& plan, const Notify& notify) {
  refuse_unsuitable_options(config, plan);
  TimingOptions& timing = config.timing;
  if (timing.sight > 0 && config.given.insert("algorithms").second)
    timing.specs = suitable_specs(Purpose::unknown_map, Model::grid, plan.rule, timing.radii);
  const bool are_bare_maps = !plan.scenarios.empty() && plan.drawn_count() == plan.scenarios.size();
  if (!are_bare_maps || config.given.contains("algorithms")) return;

  timing.specs = specs_for_bare_maps(config, plan, notify);
  if (config.edit_every > 0) adapt_to_edits(timing, plan.rule, config.edit_every);
  constexpr Nanoseconds kBuildSeconds = 4;
  timing.build_budget = kBuildSeconds * 1'000'000'000;
  notify(fmt::format("trying the {} algorithms that suit, with up to {} s for each to build its indexes",
                     timing.specs.size(), kBuildSeconds));
}

}  // namespace navbench
