#include <csignal>
#include <iostream>
#include <new>

#include "core/base/build_info.hpp"
#include "core/base/error.hpp"
#include "front/cli/commands.hpp"
#include "io/text/output_guard.hpp"
#include "lab/execute/crash_report.hpp"

namespace {

enum ExitCode : int { kDone = 0, kWrongAnswer = 1, kBadInput = 2, kInterrupted = 130 };

int run_command_line(int argc, char** argv) {
  using namespace navbench;
  const OutputGuard guard;
  Invocation invocation{{argv, argv + argc}};
  CLI::App app("A laboratory for game pathfinding", "navbench");
  app.set_version_flag("--version", "navbench " + std::string(kBuild.version));
  app.require_subcommand(0, 1);
  add_run_command(app, invocation);
  add_path_command(app, invocation);
  add_verify_command(app, invocation);
  add_conformance_command(app, invocation);
  add_summary_command(app, invocation);
  add_compare_command(app, invocation);
  add_merge_command(app, invocation);
  add_group_command(app, invocation);
  add_info_command(app, invocation);
  add_render_command(app, invocation);
  add_convert_command(app, invocation);
  add_algorithms_command(app);
  add_generate_command(app, invocation);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kBadInput;
  }
  return invocation.outcome == Outcome::done ? kDone : kWrongAnswer;
}

}  // namespace

int main(int argc, char** argv) {
  // A file that may not grow is then reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  navbench::report_crashes();
  try {
    return run_command_line(argc, argv);
  } catch (const navbench::Interrupted&) {
    std::cerr << "navbench: interrupted\n";
    return kInterrupted;
  } catch (const std::bad_alloc&) {
    std::cerr << "navbench: out of memory; use a smaller map, or fewer algorithms at a time\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return kBadInput;
}
