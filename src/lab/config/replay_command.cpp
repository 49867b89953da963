#include "lab/config/replay_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lab/config/run_options.hpp"

namespace navbench {
namespace {

using GivenOptions = std::vector<std::pair<const RunOption*, Json>>;

// Those that the row depends on, where they are not the defaults.
GivenOptions options_behind(const RunConfig& config, const PlannedScenario& planned, const Row& row) {
  const RunConfig defaults;
  GivenOptions given;
  for (const RunOption& option : run_options()) {
    const bool is_set_apart =
        option.key == "algorithms" || option.key == "query" || option.key == "samples" || option.key == "paths";
    if (option.in_record != RunOption::InRecord::options || is_set_apart) continue;
    // Queries are drawn for the largest radius.
    Json value =
        option.key == "radii" && planned.drawn.empty() ? Json::array({json_number(row.radius)}) : option.value(config);
    // The defaults of these depend on the map and on --edit-every, so they count wherever they were given.
    const bool may_vary = option.key == "crs" || (option.key == "queries" && config.edit_every > 0);
    if (value != option.value(defaults) || (may_vary && config.given.contains(option.key)))
      given.emplace_back(&option, std::move(value));
  }
  if (!config.selection.map.empty()) given.emplace_back(&run_option("map"), config.selection.map.string());
  if (!config.selection.map_folder.empty())
    given.emplace_back(&run_option("map_dir"), config.selection.map_folder.string());
  return given;
}

std::string shell_command(const std::string& scenario, const Row& row, const GivenOptions& given) {
  std::vector<std::string> line{"navbench", "run", scenario, "--query", std::to_string(row.query), "-a", row.algorithm};
  for (const auto& [option, value] : given) {
    line.emplace_back(option->long_flag());
    if (!value.is_boolean()) line.push_back(as_typed(value));
  }
  line.insert(line.end(), {"--svg", "replay.svg"});
  return shell_line(line);
}

std::string python_call(const std::string& scenario, const Row& row, const GivenOptions& given) {
  std::string call = fmt::format("navbench.replay({}, {}, algorithm", dump(scenario), row.query);
  for (const auto& [option, value] : given)
    call += fmt::format(", {}={}", option->key,
                        !value.is_boolean() ? dump(value)
                        : value.get<bool>() ? "True"
                                            : "False");
  return call + ")";
}

}  // namespace

void add_replay_commands(const RunConfig& config, const PlannedScenario& planned, std::span<Row> rows) {
  for (Row& row : rows) {
    if (row.status != Status::wrong && !has_hung(row)) continue;
    const auto format = row.algorithm.starts_with("python:") ? python_call : shell_command;
    row.replay = format(planned.heading.file.string(), row, options_behind(config, planned, row));
  }
}

}  // namespace navbench
