#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace navbench {
namespace {

std::string describe_algorithm(const Algorithm& algorithm) {
  const std::string radii =
      algorithm.max_radius == kInfinity ? "any radius" : fmt::format("radius up to {}", algorithm.max_radius);
  std::string text =
      fmt::format("{:<9} {}\n{:<10}{} model; {}; {}\n{:<10}takes {}\n", algorithm.name, algorithm.summary, "",
                  name_of(algorithm.model), radii, algorithm.guarantee, "", name_of(algorithm.rules));
  for (const Parameter& parameter : algorithm.parameters) {
    text += fmt::format("{:<10}  :{:<18}{} ({})\n", "", fmt::format("{}={}", parameter.name, parameter.default_value),
                        parameter.help, parameter.describe_values());
  }
  return text;
}

}  // namespace

void add_algorithms_command(CLI::App& app) {
  app.add_subcommand("algorithms", "List the algorithms, their guarantees and their parameters")->callback([] {
    for (const Algorithm& algorithm : algorithms()) write_output("-", describe_algorithm(algorithm));
  });
}

}  // namespace navbench
