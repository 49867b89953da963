#pragma once

#include "lab/config/timing_options.hpp"

namespace navbench {

// Tells what the measuring thread did during a sample: whether it ran, waited of its own accord, or lost its core.
class CoreWatch {
 public:
  struct Usage {
    Nanoseconds cpu;
    bool lost_core;
  };

  // With `covers_process`, processor time includes that of the other threads.
  CoreWatch(const TimingOptions& options, bool covers_process) : options_(options), covers_process_(covers_process) {
    restart();
  }

  // After any work that is not a sample.
  void restart();

  // Call it after each sample. Reading processor time is a system call that would disturb the next query, so a sample
  // that is too short to hold a loss is taken to have run throughout.
  Usage after(Nanoseconds sample);

  // For how long the sample under way has waited for a core. It is known only where queries have a time limit.
  const SearchClock::Delay& delay() const { return delay_; }

 private:
  void read_clocks();
  void read_waiting();

  const TimingOptions& options_;
  bool covers_process_;
  pid_t thread_ = this_thread_id();
  Nanoseconds thread_idle_ = 0;   // wall-clock time less processor time
  Nanoseconds process_idle_ = 0;  // likewise
  std::int64_t waits_ = 0;
  Nanoseconds waited_for_core_ = 0;
  SearchClock::Delay delay_ = [this] { return time_waiting_for_core(thread_) - waited_for_core_; };
};

}  // namespace navbench
