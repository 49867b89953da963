#pragma once

#include <set>
#include <string>

#include "bench/measure.hpp"

namespace navbench {

// Messages, and on a terminal a progress bar, on standard error.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_bar(); }

  // Says nothing twice.
  void say(const std::string& message);
  void start_bar(std::size_t total);
  void erase_bar();

  Listener listener() {
    return {[this](std::size_t answers) { advance(answers); }, [this](const std::string& message) { say(message); }};
  }

 private:
  void advance(std::size_t answers);

  bool is_terminal_;
  bool bar_is_shown_ = false;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  Stopwatch since_start_;
  Stopwatch since_drawn_;
  std::set<std::string> said_;
};

}  // namespace navbench
