#pragma once

#include <set>
#include <string>

#include "core/base/clock.hpp"
#include "core/base/notice.hpp"

namespace navbench {

// Notices and progress, on standard error. A terminal gets a bar, and a log a line every ten seconds.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_bar(); }

  // Says nothing twice.
  void say(const std::string& message);
  Notify notifier() {
    return [this](const std::string& message) { say(message); };
  }

  void start_bar(std::size_t total);
  void advance(std::size_t answers);
  void erase_bar();

 private:
  bool is_terminal_;
  bool bar_is_shown_ = false;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  Stopwatch since_start_;
  Stopwatch since_drawn_;
  std::set<std::string> said_;
};

}  // namespace navbench
