#include "lab/execute/core_watch.hpp"

#include <algorithm>
#include <utility>

namespace navbench {

void CoreWatch::read_clocks() {
  thread_idle_ = options_.clock() - options_.cpu_clock();
  process_idle_ = covers_process_ ? options_.clock() - process_cpu_now() : thread_idle_;
}

void CoreWatch::read_waiting() {
  waits_ = options_.count_waits();
  if (options_.limit_per_query != kNoTimeLimit) waited_for_core_ = time_waiting_for_core(thread_);
}

void CoreWatch::restart() {
  read_waiting();
  read_clocks();
}

CoreWatch::Usage CoreWatch::after(Nanoseconds sample) {
  constexpr Nanoseconds kMinLoss = 20'000;
  constexpr Nanoseconds kMinShareInverse = 50;
  if (sample < kMinLoss) return {sample, false};
  const Nanoseconds thread_before = thread_idle_;
  const Nanoseconds process_before = process_idle_;
  read_clocks();
  const Nanoseconds cpu = std::max<Nanoseconds>(sample - (process_idle_ - process_before), 0);
  const Nanoseconds idle = thread_idle_ - thread_before;
  if (idle < kMinLoss) return {cpu, false};

  const std::int64_t waits_before = waits_;
  restart();
  // The time that an algorithm sleeps, or waits for its threads, is its own.
  return {cpu, waits_ == waits_before && idle >= sample / kMinShareInverse};
}

}  // namespace navbench
