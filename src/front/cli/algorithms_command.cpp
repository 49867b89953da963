#include "front/cli/commands.hpp"
#include "front/cli/options.hpp"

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
  const auto specs = std::make_shared<std::vector<std::string>>();
  CLI::App& command = *app.add_subcommand("algorithms", "List the algorithms, their guarantees and their parameters");
  command.add_option("spec", *specs, "Only these, such as plugin:lib=./mine.so")->type_name("SPEC");
  command.callback([specs] {
    const std::vector<Spec> chosen = parse_specs(*specs);
    require_loaded(chosen);
    for (const Spec& spec : chosen) write_output("-", describe_algorithm(spec.algorithm()));
    for (const Algorithm& algorithm : chosen.empty() ? algorithms() : std::span<const Algorithm>())
      write_output("-", describe_algorithm(algorithm));
  });
}

}  // namespace navbench
