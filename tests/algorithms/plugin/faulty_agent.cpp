// Takes one step straight towards the goal, which is right in an open room, but for the fault that it is given.

#include <array>
#include <string_view>

#include <navbench/plugin.h>

namespace {

double sign(double value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

int next_piece(const navbench_setup* setup, void* /*planner*/, const navbench_query* query, navbench_answer* answer) {
  static std::array<navbench_point, 2> step;
  const std::string_view fault = setup->texts[0];
  const navbench_point at = query->start;
  step = {at, {at.x + sign(query->goal.x - at.x), at.y + sign(query->goal.y - at.y)}};
  if (fault == "wait") step[1] = at;
  if (fault == "elsewhere") step[0] = step[1];
  if (fault == "leave") step[1].x = -1e9;
  if (fault == "wander" && at.x < 1 && at.y < 1) step[1] = {0.5, 1.5};
  answer->points = step.data();
  answer->point_count = step.size();
  answer->is_proven = fault == "wander" ? 1 : 0;
  for (int cell = 0; cell < setup->grid->width * setup->grid->height; ++cell)
    answer->counters[0] += setup->grid->walkable[cell] == 0 ? 1 : 0;
  return NAVBENCH_OK;
}

}  // namespace

const navbench_algorithm* navbench_plugin() {
  static const navbench_parameter parameter{"fault", "", "what it does wrong", 0, 0};
  static const char* const counter = "walls_seen";
  static const navbench_algorithm algorithm{.version = NAVBENCH_PLUGIN_VERSION,
                                            .name = "faulty agent",
                                            .parameters = &parameter,
                                            .parameter_count = 1,
                                            .counters = &counter,
                                            .counter_count = 1,
                                            .next_piece = next_piece};
  return &algorithm;
}
