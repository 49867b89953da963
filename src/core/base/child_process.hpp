#pragma once

#include <functional>
#include <optional>
#include <string>

#include <sys/types.h>

namespace navbench {

// What went wrong, from a status of waitpid(), such as "crashed (Segmentation fault)"; empty for a clean exit.
std::string describe_exit(int status);

// A copy of this process that does one piece of work, so that we outlive a crash in it. Its standard output goes to
// standard error. It is killed when this goes.
class ChildProcess {
 public:
  // Throws std::system_error.
  explicit ChildProcess(const std::function<void()>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // False where it is still running after so long.
  bool wait_for_end(double seconds);
  // Once it has ended.
  std::string fault() const { return describe_exit(status_.value_or(0)); }

 private:
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace navbench
