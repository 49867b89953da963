#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace navbench {

struct Command {
  std::vector<std::string> arguments;  // the program first, by its full path
  std::filesystem::path folder;
  std::vector<std::string> environment = {};  // NAME=VALUE, in addition to our own
};

// A process whose crash or hang we outlive. It is killed when this goes. The constructors throw std::system_error.
class ChildProcess {
 public:
  static constexpr std::size_t kKeptErrorBytes = 1000;

  // A copy of this process that does one piece of work. Its standard output goes to standard error.
  explicit ChildProcess(const std::function<void()>& work);
  // Another program, run without a shell. Its standard output is discarded, and whatever it starts ends with it.
  explicit ChildProcess(const Command& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t id() const { return id_; }

  // False where it is still running after so long.
  bool wait_for_end(double seconds);
  // Kills it, unless it has ended.
  void stop();

  // What went wrong, such as "crashed (Segmentation fault)". It is empty before the end, and after a clean exit.
  std::string fault() const { return fault_.value_or(""); }
  // The end of what another program has written to its standard error.
  std::string errors() const;

 private:
  class ErrorPipe;

  pid_t id_ = 0;
  std::unique_ptr<ErrorPipe> errors_;  // only of another program
  std::optional<std::string> fault_;   // once it has ended
};

}  // namespace navbench
