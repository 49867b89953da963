#include "core/base/cpu_time.hpp"

#include <ctime>
#include <fstream>
#include <string>

#include <sys/resource.h>
#include <unistd.h>

namespace navbench {
namespace {

Nanoseconds read_cpu_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return Nanoseconds{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

Nanoseconds thread_cpu_now() { return read_cpu_clock(CLOCK_THREAD_CPUTIME_ID); }
Nanoseconds process_cpu_now() { return read_cpu_clock(CLOCK_PROCESS_CPUTIME_ID); }

Nanoseconds time_waiting_for_core(pid_t id) {
  Nanoseconds running = 0;
  Nanoseconds waiting = 0;
  std::ifstream("/proc/" + std::to_string(id) + "/schedstat") >> running >> waiting;
  return waiting;
}

#if defined(__linux__)
std::int64_t count_voluntary_waits() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

pid_t this_thread_id() { return gettid(); }
#else
std::int64_t count_voluntary_waits() { return 0; }
pid_t this_thread_id() { return getpid(); }
#endif

}  // namespace navbench
