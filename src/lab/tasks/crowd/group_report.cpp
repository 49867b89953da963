#include "lab/tasks/crowd/group_report.hpp"

#include <map>
#include <numbers>

#include "core/base/names.hpp"
#include "lab/results/statistics.hpp"

namespace navbench {
namespace {

using Cells = std::map<std::string, Table::Value>;

double as_real(auto count) { return static_cast<double>(count); }

// Of the groups from `first` up to `last`.
Cells describe_groups(const Scene& scene, const SceneOutcome& outcome, std::size_t first, std::size_t last) {
  Values times;
  double agents = 0;
  double arrivals = 0;
  double cost = 0;
  double goal_area = 0;
  double unit_area = 0;
  double radius = 0;
  double speed = 0;
  for (std::size_t i = first; i < last; ++i) {
    const GroupOrders& group = scene.groups[i];
    for (const double time : outcome.groups[i].arrival_times) times.add(time);
    agents += as_real(group.agents);
    arrivals += as_real(outcome.groups[i].arrival_times.size());
    cost += outcome.groups[i].total_cost;
    goal_area += outcome.groups[i].goal_area;
    unit_area += as_real(group.agents) * std::numbers::pi * group.radius * group.radius;
    radius = std::max(radius, group.radius);
    speed = std::max(speed, group.top_speed());
  }
  const bool is_detour = scene.steering == SteeringKind::detour;
  return {{"plan", std::string(name_of(is_detour ? GroupPlan::each : scene.plan))},
          {"algorithm", is_detour ? "detour" : scene.spec},
          {"agents", agents},
          {"radius", radius},
          {"seed", as_real(scene.seed)},
          {"arrivals", arrivals},
          {"stuck", outcome.is_cut_short ? 0 : agents - arrivals},
          {"unfinished", outcome.is_cut_short ? agents - arrivals : 0},
          {"mean_cost", cost / agents},
          {"mean_arrival_s", Table::cell(times.mean())},
          {"last_arrival_s", Table::cell(times.quantile(1))},
          {"goal_area", goal_area},
          {"unit_area", unit_area},
          {"group", last - first == scene.groups.size() ? "all" : scene.groups[first].name},
          {"steering", std::string(name_of(scene.steering))},
          {"speed", speed}};
}

Cells describe_whole(const Scene& scene, const SceneOutcome& outcome) {
  Cells cells = describe_groups(scene, outcome, 0, scene.groups.size());
  const CrowdCosts& costs = outcome.costs;
  const double unit_steps = std::get<double>(cells["agents"]) * as_real(std::max<std::size_t>(outcome.steps, 1));
  cells.insert({{"searches", as_real(costs.searches)},
                {"planning_ms", as_real(costs.planning_ns) / 1e6},
                {"floods", as_real(costs.floods)},
                {"berthing_ms", as_real(costs.slot_assignment_ns) / 1e6},
                {"steering_ms", as_real(costs.steering_ns) / 1e6},
                {"steps", as_real(outcome.steps)},
                {"steering_ns_per_unit_step", as_real(costs.steering_ns) / unit_steps},
                {"overlaps", as_real(outcome.contacts.overlaps)},
                {"deepest_overlap", outcome.contacts.deepest_overlap},
                {"wall_overlaps", as_real(outcome.contacts.with_walls)}});
  return cells;
}

}  // namespace

Table describe_scene(const Scene& scene, const SceneOutcome& outcome) {
  constexpr auto kEvery = Table::Panel::every;
  constexpr auto kSecond = Table::Panel::second;
  const bool has_many = scene.groups.size() > 1;
  Table table{{{"plan", "plan", 0, kEvery},
               {"algorithm", ""},
               {"agents", "agents"},
               {"radius", "radius", -1},
               {"seed", ""},
               {"searches", "searches"},
               {"planning_ms", "planning ms", 3},
               {"floods", "floods"},
               {"berthing_ms", "berthing ms", 1},
               {"steering_ms", "steering ms", 1},
               {"steps", "steps"},
               {"steering_ns_per_unit_step", "ns a unit and step"},
               {"arrivals", "arrivals", 0, kSecond},
               {"stuck", "stuck", 0, kSecond},
               {"mean_arrival_s", "mean arrival s", 1, kSecond},
               {"last_arrival_s", "last s", 1, kSecond},
               {"overlaps", "overlaps", 0, kSecond},
               {"deepest_overlap", "deepest, radii", 3, kSecond},
               {"wall_overlaps", "wall overlaps", 0, kSecond},
               {"goal_area", "goal area", 1, kSecond},
               {"unit_area", "units' area", 1, kSecond},
               {"group", has_many ? "group" : "", 0, kEvery},
               {"steering", ""},
               {"speed", ""},
               {"unfinished", outcome.is_cut_short ? "unfinished" : "", 0, kSecond},
               {"mean_cost", "mean cost", 1, kSecond}}};
  const auto add = [&](Cells cells) {
    table.rows.emplace_back();
    for (const Table::Heading& heading : table.headings) table.rows.back().push_back(cells[heading.key]);
  };
  add(describe_whole(scene, outcome));
  for (std::size_t i = 0; has_many && i < scene.groups.size(); ++i) add(describe_groups(scene, outcome, i, i + 1));
  return table;
}

}  // namespace navbench
