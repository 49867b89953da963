#include "lab/tasks/draw/query_scene.hpp"

#include <fmt/format.h>

#include "lab/tasks/draw/picture.hpp"

namespace navbench {

namespace {

QueryScene scene_in(const Plan& plan, const Selection& selection, std::size_t position) {
  if (plan.scenarios.size() != 1) throw InputError(selection.inputs.front(), "give one scenario file");
  const PlannedScenario& planned = plan.scenarios.front();
  const Scenario scenario = planned.reread(position + 1);
  if (position >= scenario.queries.size()) {
    throw InputError(scenario.file, fmt::format("there is no query {}; it has {}, and --query counts from 0", position,
                                                scenario.queries.size()));
  }
  QueryScene scene{.source = planned.maps[scenario.queries[position].map]};
  planned.describe_query(scenario, position, scene.query);
  scene.source.in_memory = std::make_shared<MapContent>(planned.map_at(scene.source, position));
  return scene;
}

}  // namespace

QueryScene find_scene(const Selection& selection, std::size_t position, const Notify& notify) {
  return scene_in(make_plan(selection, notify), selection, position);
}

QueryScene find_scene(const RunConfig& config, std::size_t position) {
  return scene_in(make_plan(config.selection, ignore_notice, config.query_draw()), config.selection, position);
}

std::string draw_replay(const RunConfig& config, std::span<const Row> rows) {
  const QueryScene scene = find_scene(config, config.selection.filter.query.value());
  engine::Map map(scene.source);
  Picture picture(map);
  picture.add_searches(rows, config.timing.endpoints, config.timing.sight);
  return picture.finish();
}

}  // namespace navbench
