#include "core/base/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/clock.hpp"

#if defined(__linux__)
#include <sys/prctl.h>
#elif defined(__APPLE__)
#include <crt_externs.h>
#define environ (*_NSGetEnviron())  // a shared library cannot name the variable there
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

// Ends with a null pointer.
std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_of(const Command& command) {
  const auto name_of = [](std::string_view variable) { return variable.substr(0, variable.find('=')); };
  std::vector<std::string> variables = command.environment;
  for (char** own = environ; *own != nullptr; ++own) {
    if (std::ranges::count(command.environment, name_of(*own), name_of) == 0) variables.emplace_back(*own);
  }
  return variables;
}

// In a process group of its own, which can be killed whole. Returns 0 or an error number. It does not fork, after which
// the next write to each of our pages would fault, inside some timed query.
int spawn(const Command& command, int errors, pid_t& child) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environment_of(command);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none_blocked;
  sigemptyset(&none_blocked);
  posix_spawnattr_setsigmask(&attributes, &none_blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawn(&child, arguments.front().c_str(), &actions, &attributes, pointers_to(arguments).data(),
                                pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// Leaves the child unreaped, so that its id cannot pass to another process before its group is killed.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::string describe_exit(int status) {
  if (WIFSIGNALED(status)) return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0 ? "" : fmt::format("crashed (exit code {})", WEXITSTATUS(status));
}

}  // namespace

// Keeps the end of what a program writes to it.
class ChildProcess::ErrorPipe {
 public:
  ErrorPipe() {
    if (pipe(ends_.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot start a program");
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  ErrorPipe(const ErrorPipe&) = delete;
  ErrorPipe& operator=(const ErrorPipe&) = delete;
  ~ErrorPipe() { std::ranges::for_each(ends_, close); }

  int write_end() const { return ends_[1]; }
  const std::string& text() const { return text_; }

  // The waits grow, so that they do not disturb a program that times itself.
  void wait_and_read() { read_within(wait_milliseconds_ = std::min(2 * wait_milliseconds_, 20)); }

  void read_within(int milliseconds) {
    pollfd wanted{ends_[0], POLLIN, 0};
    std::array<char, 1 << 16> bytes;
    const ssize_t count = poll(&wanted, 1, milliseconds) > 0 ? read(ends_[0], bytes.data(), bytes.size()) : 0;
    text_.append(bytes.data(), std::max<ssize_t>(count, 0));
    text_.erase(0, text_.size() - std::min(text_.size(), kKeptErrorBytes));
  }

 private:
  std::array<int, 2> ends_{};
  std::string text_;
  int wait_milliseconds_ = 1;
};

ChildProcess::ChildProcess(const std::function<void()>& work) {
  std::fflush(stdout);  // or the child would write it too
  id_ = fork();
  if (id_ == 0) run_as_child(work);
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
}

ChildProcess::ChildProcess(const Command& command) : errors_(std::make_unique<ErrorPipe>()) {
  if (const int error = spawn(command, errors_->write_end(), id_))
    fault_ = fmt::format("could not be started ({})", std::strerror(error));
}

ChildProcess::~ChildProcess() { stop(); }

bool ChildProcess::wait_for_end(double seconds) {
  for (const Stopwatch watch; !fault_ && !has_ended(id_);) {
    if (static_cast<double>(watch.elapsed()) >= seconds * kNanosecondsPerSecond) return false;
    if (errors_) {
      errors_->wait_and_read();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
  }
  stop();
  return true;
}

void ChildProcess::stop() {
  if (fault_) return;
  if (!has_ended(id_)) kill(id_, SIGKILL);
  if (errors_) {
    kill(-id_, SIGKILL);
    errors_->read_within(0);
  }
  int status = 0;
  waitpid(id_, &status, 0);
  fault_ = describe_exit(status);
}

std::string ChildProcess::errors() const { return errors_ ? errors_->text() : ""; }

}  // namespace navbench
