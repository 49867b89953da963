#include "core/base/child_process.hpp"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/clock.hpp"

#if defined(__linux__)
#include <sys/prctl.h>
#endif

namespace navbench {
namespace {

[[noreturn]] void run_as_child(const std::function<void()>& work) noexcept {
#if defined(__linux__)
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(number, SIG_DFL);
  std::signal(SIGINT, SIG_IGN);  // The parent decides what Ctrl-C does.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  work();
  std::fflush(stdout);
  _exit(0);
}

}  // namespace

std::string describe_exit(int status) {
  if (WIFSIGNALED(status)) return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0 ? "" : fmt::format("crashed (exit code {})", WEXITSTATUS(status));
}

ChildProcess::ChildProcess(const std::function<void()>& work) {
  std::fflush(stdout);  // or the child would write it too
  id_ = fork();
  if (id_ == 0) run_as_child(work);
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
}

ChildProcess::~ChildProcess() {
  if (status_) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool ChildProcess::wait_for_end(double seconds) {
  for (const Stopwatch watch; !status_; std::this_thread::sleep_for(std::chrono::microseconds(500))) {
    if (int status = 0; waitpid(id_, &status, WNOHANG) != 0) {
      status_ = status;
    } else if (static_cast<double>(watch.elapsed()) >= seconds * kNanosecondsPerSecond) {
      return false;
    }
  }
  return true;
}

}  // namespace navbench
