#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "front/cli/console.hpp"

namespace navbench {

enum class Outcome : std::uint8_t { done, wrong_answer };

// What the parsed subcommand leaves for main.
struct Invocation {
  std::vector<std::string> arguments;
  Outcome outcome = Outcome::done;
  Console console;
  Notify notify = console.notifier();
};

void add_run_command(CLI::App& app, Invocation& invocation);
void add_path_command(CLI::App& app, Invocation& invocation);
void add_verify_command(CLI::App& app, Invocation& invocation);
void add_conformance_command(CLI::App& app, Invocation& invocation);
void add_summary_command(CLI::App& app, Invocation& invocation);
void add_compare_command(CLI::App& app, Invocation& invocation);
void add_merge_command(CLI::App& app, Invocation& invocation);
void add_group_command(CLI::App& app, Invocation& invocation);
void add_info_command(CLI::App& app, Invocation& invocation);
void add_render_command(CLI::App& app, Invocation& invocation);
void add_convert_command(CLI::App& app, Invocation& invocation);
void add_algorithms_command(CLI::App& app);
void add_generate_command(CLI::App& app, Invocation& invocation);

}  // namespace navbench
