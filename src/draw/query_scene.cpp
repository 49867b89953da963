#include "draw/query_scene.hpp"

#include <fmt/format.h>

#include "world/timeline.hpp"

namespace navbench {

QueryScene find_scene(const Selection& selection, std::size_t position, const Notify& notify) {
  const Plan plan = make_plan(selection, notify);
  if (plan.scenarios.size() != 1) throw InputError(selection.inputs.front(), "give one scenario file");
  const PlannedScenario& planned = plan.scenarios.front();
  const Scenario scenario = planned.reread();
  if (position >= scenario.queries.size()) {
    throw InputError(scenario.file, fmt::format("there is no query {}; it has {}, and --query counts from 0", position,
                                                scenario.queries.size()));
  }
  QueryScene scene{.source = planned.maps[scenario.queries[position].map]};
  planned.describe_query(scenario, position, scene.query);
  if (scenario.is_changing) {
    const Patches patches = planned.read_patches();
    Timeline timeline(scenario, patches);
    timeline.skip_to(position);
    scene.tiles = timeline.tiles();
  } else {
    scene.tiles = scene.source.load_tiles();
  }
  return scene;
}

}  // namespace navbench
