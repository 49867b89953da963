#include "lab/tasks/generate/workload.hpp"

#include "core/base/error.hpp"

namespace navbench {

Scenario generate_workload(const MapContent& map, const MovementRule& rule, const Workload& workload,
                           std::uint64_t seed) {
  if (!map.is_grid()) throw InputError("--edit-every needs a grid map; convert this one with --cell-size first");
  ChangeRecipe recipe{.kinds = {Change::buildings, Change::doors},
                      .edits = (workload.queries - 1) / workload.queries_per_edit(),
                      .queries_per_edit = workload.queries_per_edit(),
                      .radius = workload.radius};
  recipe.side = std::clamp(std::min(map.tiles().width(), map.tiles().height()) / 16, 1, recipe.side);
  // Where there is no room, first the doors are left out, and then the buildings get smaller.
  while (true) {
    try {
      ChangingScenario changing = generate_changes(map, rule, recipe, seed);
      assert(changing.patches.empty());
      changing.scenario.queries.resize(workload.queries);
      return std::move(changing.scenario);
    } catch (const InputError&) {
      if (recipe.kinds.size() == 1 && (recipe.side /= 2) == 0) throw;
      recipe.kinds = {Change::buildings};
    }
  }
}

}  // namespace navbench
