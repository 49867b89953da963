#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "bench/method.hpp"
#include "bench/picture.hpp"
#include "bench/plan.hpp"
#include "core/names.hpp"

// Options that several subcommands share.
namespace navbench {

// Calls `take` with the option's text.
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& value_name,
                        const std::string& help, const std::function<void(const std::string&)>& take);

template <class Enum>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Enum& target, const std::string& help) {
  return add_parsed(command, name, fmt::format("{}", fmt::join(names_of(Enum{}), "|")), help,
                    [&target, name](const std::string& text) { target = parse_name<Enum>(text, name); })
      ->default_str(std::string(name_of(target)));
}

std::int64_t whole_between(const std::string& name, const std::string& text, std::int64_t least, std::int64_t most);
double real_between(const std::string& name, std::string_view text, double least, double most);

template <class Whole>
CLI::Option* add_whole(CLI::App& command, const std::string& name, Whole& target, std::int64_t least, std::int64_t most,
                       const std::string& help) {
  return add_parsed(command, name, "N", help,
                    [=, &target](const std::string& text) {
                      target = static_cast<Whole>(whole_between(name, text, least, most));
                    })
      ->default_str(fmt::to_string(target));
}

CLI::Option* add_real(CLI::App& command, const std::string& name, const std::string& value_name, double& target,
                      double least, double most, const std::string& help);

// A map file that is named on the command line, and how to read it.
void add_map_options(CLI::App& command, MapSource& map);

struct PictureOptions {
  std::vector<Layer> layers;
  int level = 3;

  void add_to(CLI::App& command);
  Picture draw(World& world, const MapSource& map) const;
};

void add_size_option(CLI::App& command, const std::string& help, const std::function<void(int, int)>& take);
void add_point_option(CLI::App& command, const std::string& name, double& x, double& y, const std::string& help);
void add_map_search_options(CLI::App& command, Selection& selection);
void add_endpoints_option(CLI::App& command, Endpoints& endpoints);
void add_output_option(CLI::App& command, std::vector<std::string>& files);

// --algo, --radius, --endpoints, --timeout and --no-optimum.
void add_method_options(CLI::App& command, Method& method, const std::string& default_specs);

// "-" is standard output.
void write_output(const std::string& file, const std::string& text);

}  // namespace navbench
