#pragma once

#include <stop_token>
#include <thread>

namespace navbench {

// Turns the first SIGINT or SIGTERM into a request to stop. A second ends the program at once.
//
// A handler may not request a stop, so the signals are blocked, and a thread waits for them. Make this before any other
// thread, so that they all inherit the block.
class StopOnSignal {
 public:
  StopOnSignal();
  StopOnSignal(const StopOnSignal&) = delete;
  StopOnSignal& operator=(const StopOnSignal&) = delete;
  ~StopOnSignal();

  std::stop_token token() const { return source_.get_token(); }

 private:
  void wait_for_signals();

  std::stop_source source_;
  std::thread waiter_;
};

}  // namespace navbench
