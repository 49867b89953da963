#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/names.hpp"
#include "core/base/option_values.hpp"
#include "lab/config/run_options.hpp"
#include "lab/tasks/draw/picture.hpp"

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

template <class Integer>
CLI::Option* add_integer(CLI::App& command, const std::string& name, Integer& target, std::int64_t least,
                         std::int64_t most, const std::string& help) {
  return add_parsed(command, name, "N", help,
                    [=, &target](const std::string& text) {
                      target = static_cast<Integer>(integer_between(name, text, least, most));
                    })
      ->default_str(fmt::to_string(target));
}

CLI::Option* add_real(CLI::App& command, const std::string& name, const std::string& value_name, double& target,
                      double least, double most, const std::string& help);

// The options of the run's table that have these keys.
void add_run_options(CLI::App& command, RunConfig& config, std::initializer_list<std::string_view> keys);
// Those of them that say how a map is read.
void add_reading_options(CLI::App& command, RunConfig& config);

void add_frame_option(CLI::App& command, std::optional<double>& frame_us);

// A map file that is named on the command line, and how to read it.
struct MapArgument {
  std::filesystem::path file;
  RunConfig config;
  double width = 0;
  double height = 0;

  void add_to(CLI::App& command);
  engine::Map load(const Notify& notify) const {
    for (const std::string& remark : config.remarks) notify(remark);
    return engine::Map(source(), notify);
  }
  MapSource source() const {
    return {file, config.selection.rule, config.selection.cell_size, width, height, config.selection.reading};
  }
};

struct PictureOptions {
  std::vector<Layer> layers;
  int level = 3;
  std::optional<Point> field_goal;

  void add_to(CLI::App& command);
  Picture draw(engine::Map& map) const;
};

void add_size_option(CLI::App& command, const std::string& help, const std::function<void(int, int)>& take);
Point parse_point(const std::string& name, const std::string& text);
void add_position_option(CLI::App& command, const std::string& name, Position& target, const std::string& help);

// "-" is standard output.
void write_output(const std::string& file, const std::string& text);

}  // namespace navbench
