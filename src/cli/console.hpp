#pragma once

#include <mutex>
#include <set>
#include <string>

#include "core/clock.hpp"

namespace navbench {

// Notices, and on a terminal a progress bar, on standard error. Any thread may call it.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  void start_bar(std::size_t total);
  void advance(std::size_t answers);
  void erase_bar();

 private:
  // Says nothing twice.
  void say(const std::string& message);

  std::recursive_mutex mutex_;
  bool is_terminal_;
  bool bar_is_shown_ = false;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  Stopwatch since_start_;
  Stopwatch since_drawn_;
  std::set<std::string> said_;
};

}  // namespace navbench
