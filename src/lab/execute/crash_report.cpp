#include "lab/execute/crash_report.hpp"

#include <csignal>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace navbench {
namespace {

thread_local const CrashReport* report_of_this_thread = nullptr;

void on_fatal_signal(int number) {
  if (report_of_this_thread != nullptr) report_of_this_thread->write_out();
  std::raise(number);
}

}  // namespace

CrashReport::CrashReport(const TimingOptions& options, std::string mark_file)
    : options_(options), mark_file_(std::move(mark_file)) {
  report_of_this_thread = this;
}

CrashReport::~CrashReport() { report_of_this_thread = nullptr; }

// Nothing here allocates.
void CrashReport::write_out() const {
  const Call call = activity_.call();
  if (call.stage == Stage::none) return;
  std::array<char, 2048> text;
  const char* const end =
      fmt::format_to_n(
          text.data(), text.size(), "navbench: {}{} crashed, on the map {}, at query {} of {}; {} goes on past it\n",
          call.stage == Stage::optimum ? "the exact algorithm that grades " : "", options_.spec_of(call.entry).text(),
          activity_.map(), call.query, activity_.scenario(), mark_file_.empty() ? "--isolate all" : "the same command")
          .out;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), end - text.data());
  if (!mark_file_.empty()) close(open(mark_file_.c_str(), O_CREAT | O_WRONLY, 0666));
}

void report_crashes() {
  struct sigaction action {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_RESETHAND | SA_NODEFER;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(number, &action, nullptr);
}

}  // namespace navbench
